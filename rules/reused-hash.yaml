id: reused-hash
severity: error
summary: A hash that an earlier statement has emptied
reason: >
  The shell deletes each key from a hash as it reads it. A hash kept in a variable therefore works once: the
  next table gets none of its splits or attributes.
cure: Pass a copy each time, as `options.dup`.
language: shell
failing: |
  options = {SPLITS => ['m']}
  create 'a', 'f', options
  create 'b', 'f', options
passing: |
  options = {SPLITS => ['m']}
  create 'a', 'f', options.dup
  create 'b', 'f', options.dup
near_misses:
  - {replace: "create 'b', 'f', options", passes: "options = {SPLITS => ['m']}\ncreate 'b', 'f', options"}
