id: risky-alter
severity: warning
summary: An `alter` that takes a protection away, or can overload the servers
reason: >
  The cells stay, but something that users of the table rely on ends: encryption, replication to other clusters,
  a coprocessor, the write-ahead log, compactions, splits, or writing itself. Or a size or a number of replicas is
  far from the usual. `diff` judges a change in the same way.
cure: Check that nothing depends on what ends, and try an unusual value on a copy of the table.
language: shell
failing: |
  create 't', {NAME => 'f', REPLICATION_SCOPE => 1}
  alter 't', {NAME => 'f', REPLICATION_SCOPE => 0}
passing: |
  create 't', 'f'
  alter 't', {NAME => 'f', REPLICATION_SCOPE => 1}
