id: undefined-name
severity: error
refused: true
summary: A command or a bare word that the shell does not have
reason: >
  A statement is Ruby, so a bare word is a command, a constant or a variable. A command such as create_if_missing,
  a misspelt key, or a value such as SNAPPY without its quotes, raises a NameError before anything reaches HBase.
cure: Put text in quotes, and spell commands and keys as HBase does.
language: shell
failing: |
  create 't', {NAME => 'f', COMPRESSION => SNAPPY}
passing: |
  create 't', {NAME => 'f', COMPRESSION => 'SNAPPY'}
