id: region-budget
severity: error
summary: Tables that together have more regions than the servers can hold
reason: >
  All tables of a server share its memstore budget, so a count that suits each alone can still bring the
  cluster down. The sum is taken over the tables that are linted together and have the same cluster, with
  the thresholds of too-many-regions.
cure: Use far fewer regions for each table, or one table with the tenant in the key.
failing: |
  table: a
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: HexStringSplit, regions: 400}
  cluster: {region_servers: 4, heap: 16GB}
  ---
  table: b
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: HexStringSplit, regions: 400}
  cluster: {region_servers: 4, heap: 16GB}
passing: |
  table: a
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: HexStringSplit, regions: 40}
  cluster: {region_servers: 4, heap: 16GB}
  ---
  table: b
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: HexStringSplit, regions: 40}
  cluster: {region_servers: 4, heap: 16GB}
near_misses:
  - {replace: 400, passes: 306, fails: 308}
