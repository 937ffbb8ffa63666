id: bad-suppression
severity: warning
summary: A suppression comment that cannot work
reason: >
  A comment silences a rule only if it names the rule and gives a reason, which is what a later reader
  needs.
cure: >
  Write `# hbplan: ignore[rule] reason`.
failing: |
  table: t
  families: [d]  # hbplan: ignore[no-compression]
passing: |
  table: t
  families: [d]  # hbplan: ignore[no-compression] the values are JPEG files
