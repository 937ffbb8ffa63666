id: timestamp-unit
severity: warning
summary: Cell timestamps that are not milliseconds
reason: >
  A put or a delete with no timestamp gets the present time in milliseconds. It loses against cells that
  are dated ahead, and hides those dated in the past. A TTL added later misfires too.
cure: Write epoch milliseconds, or give every put and delete a timestamp in the same unit.
failing: |
  table: t
  fields: {ts: time}
  families: {d: {compression: SNAPPY}}
  workload: {timestamp: {field: ts, unit: us}}
passing: |
  table: t
  fields: {ts: time}
  families: {d: {compression: SNAPPY}}
  workload: {timestamp: {field: ts, unit: ms}}
