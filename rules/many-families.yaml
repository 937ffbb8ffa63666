id: many-families
severity: warning
summary: Three families
thresholds:
  most: 2
reason: >
  One family is best and two are tolerable. Each is a store of its own in every region, with its own
  memstore, files and compactions, yet they flush by one shared size and split together.
cure: Merge families, unless reads touch only one of them at a time.
failing: |
  table: t
  families: [a, b, c]
passing: |
  table: t
  families: [a, b]
