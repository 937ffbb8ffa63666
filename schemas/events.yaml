# Events by user: what each user did, read back newest first.
table: app:user_events

# What a record holds. The names match the sample's columns, and the rules reason from the claims in braces.
fields:
  user_id: {type: string, alphabet: alphanumeric, max_length: 16, distinct: 1000000}
  event_id: {type: string, alphabet: hex, length: 12}
  action: {type: string, values: [view, cart, buy]}
  item_id: {type: string, max_length: 12}
  ts: {type: time, format: epoch_ms}

row_key:
  separator: _                         # Ends user_id, so a scan for u1 does not return u12.
  parts:
    - {hash: [user_id], length: 4}     # Spreads users over the regions. A reader can work it out again.
    - user_id                          # Keeps one user's events together.
    - {field: ts, descending: true}    # Newest first.
    - event_id                         # Without it, two events in one millisecond would be one row.

families:
  d:                                   # The name is stored in every cell, so it is short.
    ttl: 90d
    compression: SNAPPY
    data_block_encoding: FAST_DIFF     # Neighbouring keys share most of their bytes.

# No `splits`: they are planned from the key, the volume and the cluster.

queries:
  latest: {equals: [user_id], order: {ts: desc}, limit: 20, per_second: 2000}
  between: {equals: [user_id], range: ts, per_second: 50}

workload:
  # sample: events.csv                 # Real records to replay: CSV, TSV or JSON Lines.
  time: ts
  writes: insert                       # A repeated key loses a record.
  rows_per_day: 5000000

cluster: {region_servers: 8, heap: 32GB}
