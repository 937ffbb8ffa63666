id: duplicate-split
severity: error
refused: true
summary: A split key that is given twice
reason: >
  The client refuses equal split keys. They are compared as bytes, after the shell has decoded them, so keys
  that look different can be equal.
cure: Give each split key once.
language: shell
failing: |
  create 't', 'f', SPLITS => ['a', 'b', 'a']
passing: |
  create 't', 'f', SPLITS => ['a', 'b']
near_misses:
  - {replace: "'b', 'a'", passes: "'b', 'A'"}
