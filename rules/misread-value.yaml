id: misread-value
severity: error
summary: A flag that the shell silently reads as false
reason: >
  Of all strings only 'true', in any letter case, is true. 'yes', 'on' and '1' all turn the attribute off,
  with no message.
cure: Write `true` or `false`.
language: shell
failing: |
  create 't', {NAME => 'f', BLOCKCACHE => 'yes'}
passing: |
  create 't', {NAME => 'f', BLOCKCACHE => true}
near_misses:
  - {replace: "'yes'", passes: "'true'", fails: "'1'"}
