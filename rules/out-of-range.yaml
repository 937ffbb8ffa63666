id: out-of-range
severity: error
refused: true
summary: A number outside HBase's limits
reason: >
  The master wants a MAX_FILESIZE of at least 2 MB, a MEMSTORE_FLUSHSIZE of at least 1 MB, a BLOCKSIZE from 1
  KB to 16 MB, and a positive TTL, VERSIONS and REGION_REPLICATION. The usual cause is a size written in
  kilobytes or megabytes where bytes are meant.
cure: Bring the value within the limit.
language: shell
failing: |
  create 't', {NAME => 'f', BLOCKSIZE => 64}
passing: |
  create 't', {NAME => 'f', BLOCKSIZE => 65536}
near_misses:
  - {replace: 64, passes: 1024, fails: 1023}
  - {replace: 64, passes: 16777216, fails: 16777217}
