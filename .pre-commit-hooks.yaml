- id: hbplan
  name: hbplan lint
  description: Checks HBase table specs and shell scripts. hbplan must be installed.
  entry: hbplan lint --allow-empty .
  language: system
  pass_filenames: false # The region budget is summed over all tables.
  files: (?i)\.(ya?ml|hbase|rb|sh|bash|txt|md|ddl|hql|sql|splits)$
