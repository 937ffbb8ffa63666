id: undefined-name
severity: error
refused: true
summary: A bare word that the shell does not define
reason: >
  A statement is Ruby, so a bare word is a constant or a variable. A misspelt key, or a value such as SNAPPY
  without its quotes, raises a NameError before anything reaches HBase.
cure: Put text in quotes, and spell keys as HBase does.
language: shell
failing: |
  create 't', {NAME => 'f', COMPRESSION => SNAPPY}
passing: |
  create 't', {NAME => 'f', COMPRESSION => 'SNAPPY'}
