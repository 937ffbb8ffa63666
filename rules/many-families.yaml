id: many-families
severity: note
summary: Three families
thresholds:
  most: 2
when: {families: {above: $most}}
message: "{families} families multiply every region's memstores, files and compactions"
proof: >
  they share one flush size of {memstore_flushsize}, so evenly written families flush files of
  {flush_size_per_family} each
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
near_misses:
  - {replace: "[a, b, c]", passes: "[a, b, c, d]"}
