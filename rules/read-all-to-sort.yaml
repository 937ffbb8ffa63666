id: read-all-to-sort
severity: warning
summary: A limit that the order of the key cannot serve
reason: >
  A scan stops early only if rows come in the order that is asked for. Otherwise the client reads them
  all, sorts them, and drops most.
cure: Put the field to order by straight after the fields that the query gives.
failing: |
  table: t
  fields: {user_id: string, item_id: string, ts: time}
  row_key: {separator: _, parts: [user_id, item_id, ts]}
  queries: {first: {equals: [user_id], order: ts, limit: 20}}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {user_id: string, item_id: string, ts: time}
  row_key: {separator: _, parts: [user_id, ts, item_id]}
  queries: {first: {equals: [user_id], order: ts, limit: 20}}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "equals: [user_id]", passes: "equals: [user_id, item_id]"}
  - {replace: "order: ts, limit: 20", passes: "order: ts"}
