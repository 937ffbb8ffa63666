# What shoppers view and buy, read back newest first. The first draft.
table: shop:action_log

fields:
  user_id: {type: string, max_length: 16}
  item_id: {type: string, max_length: 8}
  action: {type: string, values: [view, cart, buy]}
  price: float
  ts: {type: time, format: epoch_ms}

row_key:
  separator: _
  parts: [user_id, ts]

families:
  d: {ttl: 90d, compression: GZ}

splits: {algorithm: HexStringSplit, regions: 8}

queries:
  latest_actions: {equals: [user_id], order: {ts: desc}, limit: 20, per_second: 2000}

workload: {sample: sample.csv, time: ts, rows_per_day: 5000000}
cluster: {region_servers: 4, heap: 32GB}
