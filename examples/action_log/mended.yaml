# A hash spreads the users, the time descends, and the item makes each key unique.
table: shop:action_log

fields:
  user_id: {type: string, max_length: 16}
  item_id: {type: string, max_length: 8}
  action: {type: string, values: [view, cart, buy]}
  price: float
  ts: {type: time, format: epoch_ms}

row_key:
  separator: _
  parts:
    - {hash: [user_id], algorithm: md5, length: 4}
    - user_id
    - {field: ts, descending: true}
    - item_id

families:
  d: {ttl: 90d, compression: SNAPPY}

queries:
  latest_actions: {equals: [user_id], order: {ts: desc}, limit: 20, per_second: 2000}

workload: {sample: sample.csv, time: ts, rows_per_day: 5000000}
cluster: {region_servers: 4, heap: 32GB}
