id: bad-setting
severity: error
refused: true
summary: A CONFIGURATION value of the wrong type
reason: >
  Settings are plain text to the shell, and units such as GB are not understood in them. From 2.6.3 the master
  checks the common numeric and class settings and refuses the table; before that, or with
  `hbase.table.sanity.checks` off, its regions fail to open.
cure: Write a plain number, in bytes or milliseconds, or a full class name.
language: shell
failing: |
  create 't', 'f', {CONFIGURATION => {'hbase.hregion.max.filesize' => '10GB'}}
passing: |
  create 't', 'f', {CONFIGURATION => {'hbase.hregion.max.filesize' => '10737418240'}}
