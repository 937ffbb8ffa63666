id: too-many-families
severity: warning
summary: More than three families
thresholds:
  most: 3
when: {families: {above: $most}}
message: "{families} families multiply every region's memstores, files and compactions"
proof: >
  they share one flush size of {memstore_flushsize}, so evenly written families flush files of
  {flush_size_per_family} each
reason: >
  Every family takes a memstore in every region. With many, flushes come early and small, compactions
  multiply, and a server can hold only a fraction of the regions that it otherwise could.
cure: >
  Keep one family, and tell columns apart by their qualifiers; what needs other settings can have its own
  table.
failing: |
  table: t
  families: [a, b, c, d]
passing: |
  table: t
  families: [a]
near_misses:
  - {replace: "[a, b, c, d]", passes: "[a, b, c]"}
