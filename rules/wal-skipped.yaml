id: wal-skipped
severity: warning
summary: Writes that bypass the write-ahead log
when: {durability: SKIP_WAL}
message: a server that stops loses every write since its last flush
reason: >
  With SKIP_WAL a write is in memory alone until its memstore flushes, which can take an hour. Replication
  reads the log, so it sees nothing either.
cure: Leave DURABILITY out; for a fast first load, bulk load HFiles.
failing: |
  table: t
  options: {durability: SKIP_WAL}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  options: {durability: SYNC_WAL}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: SKIP_WAL, passes: ASYNC_WAL}
