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
