id: repeated-family
severity: error
summary: A family that one `create` names twice
reason: >
  The table gets one family. A second hash is laid over the first, and a second plain string puts the family
  back to its defaults, so a TTL or a codec is lost.
cure: Give each family once.
language: shell
failing: |
  create 't', {NAME => 'f', TTL => 86400}, 'f'
passing: |
  create 't', {NAME => 'f', TTL => 86400}
near_misses:
  - {replace: "86400}, 'f'", passes: "86400}, 'F'"}
