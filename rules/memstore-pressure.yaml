id: memstore-pressure
severity: warning
summary: Server memory forces flushes before regions are full
thresholds:
  share_of_flushes: 0.5
reason: >
  A server's written regions share one memstore budget. Once it is spent the largest is flushed, whatever
  its size, so files get smaller and compactions rewrite more.
cure: Start with fewer regions and raise MAX_FILESIZE to keep them few, or add heap or servers.
language: replay
failing: |
  table: t
  fields: {id: {type: string, length: 16, alphabet: hex}, body: {type: string, length: 200}}
  row_key: [id]
  families: {d: {ttl: 1d, compression: SNAPPY}}
  splits: {regions: 40}
  workload: {rows_per_day: 3e8, generate: {records: 20000}}
  cluster: {region_servers: 2, heap: 2GB}
passing: |
  table: t
  fields: {id: {type: string, length: 16, alphabet: hex}, body: {type: string, length: 200}}
  row_key: [id]
  families: {d: {ttl: 1d, compression: SNAPPY}}
  splits: {regions: 40}
  workload: {rows_per_day: 3e8, generate: {records: 20000}}
  cluster: {region_servers: 2, heap: 16GB}
near_misses:
  - {replace: 2GB, passes: 3GB}
