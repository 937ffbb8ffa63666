id: mob-threshold-without-mob
severity: warning
summary: MOB_THRESHOLD with no IS_MOB
when: {mob_threshold: {set: true}, is_mob: false}
message: MOB_THRESHOLD does nothing in `{family}`, which is no MOB family
reason: The threshold is read only where IS_MOB is true.
cure: Set IS_MOB, or remove MOB_THRESHOLD.
failing: |
  table: t
  families: {d: {compression: SNAPPY, mob_threshold: 200KB}}
passing: |
  table: t
  families: {d: {compression: SNAPPY, is_mob: true, mob_threshold: 200KB}}
