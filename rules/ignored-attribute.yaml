id: ignored-attribute
severity: error
summary: A key that the shell drops
reason: >
  A hash that holds NAME is a family, and any other hash is the table's. A key in the wrong one, or one that
  the shell does not know, gets a line of output and no error, and the table is made without it. Pairs without
  braces all form one hash.
cure: Move the key to the hash that reads it.
language: shell
failing: |
  create 't', NAME => 'f', SPLITS => ['m']
passing: |
  create 't', {NAME => 'f'}, SPLITS => ['m']
