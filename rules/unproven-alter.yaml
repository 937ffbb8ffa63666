id: unproven-alter
severity: note
summary: An `alter` that is not known to be harmless
reason: >
  An `alter` reopens every region of the table. If it names a class, a codec or a cipher that a server lacks, or
  gives a setting a value that its reader rejects, the regions may stay closed. `diff` judges a change in the same
  way.
cure: Try the change on a copy of the table, made with `snapshot` and `clone_snapshot`.
language: shell
failing: |
  alter 't', 'coprocessor' => '|com.example.Indexer|1001|'
passing: |
  alter 't', CONFIGURATION => {'hbase.hstore.blockingStoreFiles' => '30'}
near_misses:
  - {replace: "alter 't',", passes: "create 't', 'f',"}
