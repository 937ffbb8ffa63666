# A get or a scan for each bucket and each period.
table: bucket_plans
fields: {user: {type: string, length: 8}, ts: {type: time, format: epoch_us}, id: int, shop: int}
row_key:
  - {salt: [shop], buckets: 4, encoding: byte}
  - {field: ts, truncate: 1h}
  - user
  - {field: ts, unit: us, encoding: int64}
  - {field: id, encoding: int64}
families: {d: {columns: [shop]}}
queries:
  one: {equals: [user, ts, id]}
  history: {equals: [user], range: ts, order: ts, limit: 50}
  recent: {range: ts, order: {ts: desc}}
  of_shop: {equals: [shop, user, ts], range: id}
