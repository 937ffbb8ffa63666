id: negative-salt
severity: error
summary: A salt from Java's % of a signed hash
reason: >
  Half of Java's hash codes are negative, and so are their remainders. Those rows get a prefix that starts
  with `-`, crowd into the first region, and are missed by readers that loop over the buckets.
  The hash of up to six digits is never negative, so a field declared that short passes.
cure: >
  Use Math.floorMod (`sign: floor_mod`) or mask the sign bit; Math.abs still fails for one hash value
  (changes key bytes).
failing: |
  table: t
  row_key: [{salt: [id], buckets: 8, algorithm: java, sign: remainder}, id]
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  row_key: [{salt: [id], buckets: 8, algorithm: java, sign: floor_mod}, id]
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: remainder, passes: mask}
