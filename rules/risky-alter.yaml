id: risky-alter
severity: warning
summary: An `alter` that takes a protection away
reason: >
  The cells stay, but something that users of the table rely on ends: encryption, replication to other clusters,
  a coprocessor, the write-ahead log, or writing itself. `diff` judges a change in the same way.
cure: Check that nothing depends on what ends.
language: shell
failing: |
  create 't', {NAME => 'f', REPLICATION_SCOPE => 1}
  alter 't', {NAME => 'f', REPLICATION_SCOPE => 0}
passing: |
  create 't', 'f'
  alter 't', {NAME => 'f', REPLICATION_SCOPE => 1}
