id: misspelt-setting
severity: error
summary: A CONFIGURATION key one slip away from a real one
reason: >
  HBase takes any key in CONFIGURATION and METADATA, and shows it in `describe`. One with a wrong letter, or in
  the wrong letter case, changes nothing.
cure: Correct the spelling.
language: shell
failing: |
  create 't', 'f', CONFIGURATION => {'hbase.hstore.blockingStorefiles' => '30'}
passing: |
  create 't', 'f', CONFIGURATION => {'hbase.hstore.blockingStoreFiles' => '30'}
near_misses:
  - {replace: hbase.hstore.blockingStorefiles, passes: acme.hstore.blockingStorefiles}
