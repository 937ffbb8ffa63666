id: wal-async
severity: note
summary: Writes that are acknowledged before they are logged
when: {any: [{durability: ASYNC_WAL}, {deferred_log_flush: true}]}
message: a server that stops loses the last writes that it acknowledged
reason: With ASYNC_WAL the client does not wait for the log to reach the file system.
cure: Leave DURABILITY out, unless the writer can send them again.
failing: |
  table: t
  options: {durability: ASYNC_WAL}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  options: {durability: SYNC_WAL}
  families: {d: {compression: SNAPPY}}
