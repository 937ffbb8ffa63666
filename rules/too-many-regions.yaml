id: too-many-regions
severity: error
summary: More regions than the servers can hold
thresholds:
  times_memstore_budget: 3
  per_server: 500
reason: >
  A server's regions share one memstore budget. With too many, each flushes small files early, compaction
  never ends, and recovery slows.
cure: Use fewer regions, with a larger MAX_FILESIZE if the data needs it.
failing: |
  table: t
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: HexStringSplit, regions: 2000}
  cluster: {region_servers: 4, heap: 16GB}
passing: |
  table: t
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: HexStringSplit, regions: 64}
  cluster: {region_servers: 4, heap: 16GB}
near_misses:
  - {replace: 2000, passes: 612, fails: 616}
  - replace: "2000}\ncluster: {region_servers: 4, heap: 16GB}"
    passes: "2000}\ncluster: {region_servers: 4, heap: 64GB}"
    fails: "2004}\ncluster: {region_servers: 4, heap: 64GB}"
