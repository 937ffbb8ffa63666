id: mob-unused
severity: warning
summary: A MOB family whose values are all too small for it
when: {is_mob: true, largest_value: {at_most: $mob_threshold}}
message: no value of `{family}` becomes a MOB
proof: the largest is {largest_value}, and MOB_THRESHOLD is {mob_threshold}
reason: Only a value longer than MOB_THRESHOLD goes to a MOB file.
cure: Remove IS_MOB, or lower MOB_THRESHOLD.
failing: |
  table: t
  fields: {icon: {type: string, max_length: 4KB}}
  families: {d: {compression: SNAPPY, is_mob: true}}
passing: |
  table: t
  fields: {icon: {type: string, max_length: 4MB}}
  families: {d: {compression: SNAPPY, is_mob: true}}
near_misses:
  - {replace: 4KB, passes: 101KB, fails: 100KB}
