id: alter-loses-data
severity: warning
summary: An `alter` that deletes or hides stored cells
reason: >
  HBase asks nothing before it drops a family, keeps fewer versions, stops keeping deleted cells or changes
  NEW_VERSION_BEHAVIOR. With IS_MOB turned off, the values that are in MOB files read as file names. `diff`
  judges a change in the same way. Where the script does not show the old value, the rule speaks if the new one
  would do harm to a default table, or if it is itself the default.
cure: Check that the cells may go, and take a snapshot first if they may not.
language: shell
failing: |
  create 't', {NAME => 'f', VERSIONS => 5}, 'g'
  alter 't', {NAME => 'f', VERSIONS => 2}, {NAME => 'g', METHOD => 'delete'}
passing: |
  create 't', {NAME => 'f', VERSIONS => 2}
  alter 't', {NAME => 'f', VERSIONS => 5}, 'g'
near_misses:
  - {replace: "2}, {NAME => 'g', METHOD => 'delete'}", passes: "5}", fails: "4}"}
