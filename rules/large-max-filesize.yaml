id: large-max-filesize
severity: note
summary: Regions that grow very large before they split
thresholds:
  size: 100GB
when: {max_filesize: {above: $size}}
message: a region can grow to {max_filesize} before it splits
reason: >
  A major compaction rewrites a whole region on one server, and a region is the least that the balancer
  can move. The reference guide goes no higher than 50 GB.
cure: Use 10 to 50 GB, unless the table is split by hand.
failing: |
  table: t
  options: {max_filesize: 500GB}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  options: {max_filesize: 20GB}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: 500GB, passes: 100GB, fails: 101GB}
