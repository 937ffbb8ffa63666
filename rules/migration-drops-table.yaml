id: migration-drops-table
severity: warning
summary: A script that changes tables in use also drops or empties one
reason: >
  The script alters a table that it does not create, so it is meant for a cluster that holds data. It also drops a
  table that it neither made nor makes again, or runs `drop_all`, or `disable_all` with no `enable_all`. A
  `truncate` or `truncate_preserve` of a table that the script did not make counts even with no `alter`. `diff`
  stops at such a script, since its other changes would pass for the whole.
cure: Take a snapshot first, and drop or empty the table in a script of its own.
language: shell
failing: |
  alter 'orders', {NAME => 'f', VERSIONS => 3}
  disable 'old_orders'
  drop 'old_orders'
passing: |
  alter 'orders', {NAME => 'f', VERSIONS => 3}
  disable 'old_orders'
