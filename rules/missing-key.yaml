id: missing-key
severity: error
summary: A required key that is left out
always_on: true
reason: A spec needs `table` and `families`, and some key parts have settings with no safe default.
cure: Add the key.
failing: |
  table: t
passing: |
  table: t
  families: {d: {}}
