id: never-splits
severity: warning
summary: One region that is not allowed to split
thresholds:
  size: 10GB  # A table known to stay smaller passes.
when:
  any: [{split_enabled: false}, {split_policy: {matches: '.*DisabledRegionSplitPolicy'}}]
  regions: 1
unless: {size: {below: $size}}
message: the table stays one region on one server, however large it grows
reason: Turning automatic splits off suits a table that was split in advance.
cure: Pre-split the table, or let it split.
failing: |
  table: t
  options: {split_enabled: false}
  splits: none
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  options: {split_enabled: false}
  splits: {algorithm: HexStringSplit, regions: 16}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "splits: none", passes: "splits: {keys: [m]}"}
  - replace: "table: t"
    passes: "table: t\nworkload: {rows: 9e6, row_bytes: 1KB}"
    fails: "table: t\nworkload: {rows: 1.1e7, row_bytes: 1KB}"
