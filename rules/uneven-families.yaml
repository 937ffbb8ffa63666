id: uneven-families
severity: warning
summary: One family a hundred times the size of another
thresholds:
  times: 100
reason: >
  The large family decides when regions split. The small one is cut into as many pieces, and a scan of it
  crosses them all.
cure: Give the small family a table of its own, or set IS_MOB on one that holds large values.
failing: |
  table: t
  fields: {title: string, body: {type: string, length: 50KB}}
  families:
    t: {columns: [title], compression: SNAPPY}
    b: {columns: [body], compression: SNAPPY}
passing: |
  table: t
  fields: {title: string, body: {type: string, length: 500}}
  families:
    t: {columns: [title], compression: SNAPPY}
    b: {columns: [body], compression: SNAPPY}
near_misses:
  - {replace: 50KB, passes: 6700, fails: 6900}
