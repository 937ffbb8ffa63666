id: syntax
severity: error
summary: A file that cannot be read
always_on: true
reason: Nothing in a file, or in a statement, can be checked until it parses.
cure: Mend the text at the place shown.
failing: |
  table: t
  families: {d: {}
passing: |
  table: t
  families: {d: {}}
