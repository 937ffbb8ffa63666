id: empty-split
severity: error
refused: true
summary: An empty split key
reason: >
  The first region starts at the empty key already, so the client refuses it as a split. In a SPLITS_FILE
  every blank line is an empty key, also one at the end.
cure: Remove the empty key or the blank line.
language: shell
failing: |
  create 't', 'f', SPLITS => ['', 'm']
passing: |
  create 't', 'f', SPLITS => ['m']
near_misses:
  - {replace: "['', 'm']", passes: "[' ', 'm']"}
