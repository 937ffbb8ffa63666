id: illegal-name
severity: error
refused: true
summary: A namespace, table or family name that HBase does not take
reason: >
  A namespace holds letters, digits and underscores; a table name may also hold hyphens and dots after its
  first character. A family name has at most 127 bytes, does not start with a dot, and holds no colon, slash,
  backslash or control character.
cure: Rename it.
language: shell
failing: |
  create 'web-logs:hits', 'f'
passing: |
  create 'web_logs:hits', 'f'
near_misses:
  - {replace: "web-logs:hits", passes: "web:logs-hits"}
