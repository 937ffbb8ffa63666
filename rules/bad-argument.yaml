id: bad-argument
severity: error
refused: true
summary: An argument that the shell cannot use
reason: >
  The shell raises an error for a value of the wrong type, a number that overflows, a unit that it cannot
  read, and NUMREGIONS without SPLITALGO. The whole statement then has no effect.
cure: Give the value in the form that the shell takes.
language: shell
failing: |
  create 't', 'f', SPLITS => [100, 200]
passing: |
  create 't', 'f', SPLITS => ['100', '200']
