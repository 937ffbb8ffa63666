id: small-max-filesize
severity: warning
summary: Regions that split while they are still small
thresholds:
  size: 1GB
when: {max_filesize: {below: $size, at_least: 2MB}}
unless: {size: {below: 100GB}}
message: regions split at {max_filesize}, so the table will have very many
reason: >
  Regions work best at 5 to 20 GB. Each costs heap and time to assign, and a server does well with at most
  a few hundred.
cure: Leave MAX_FILESIZE at its default of 10 GB.
failing: |
  table: t
  options: {max_filesize: 256MB}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  options: {max_filesize: 10GB}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: 256MB, passes: 1GB, fails: 1023MB}
