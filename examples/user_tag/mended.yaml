# One family, a TTL that deletes, and splits planned for the reversed id.
table: ods:user_tag

fields:
  user_id: {type: int, min: 1, increasing: true}
  gender: {type: string, max_length: 1}
  age_band: {type: string, max_length: 3}
  interest: string
  updated: {type: time, format: epoch_ms}

row_key:
  parts:
    - {field: user_id, pad: 10, reverse: true}

families:
  t: {ttl: 30d, compression: SNAPPY}

queries:
  tags_of_user: {equals: [user_id], per_second: 3000}

workload: {sample: sample.csv, time: updated, writes: upsert, rows: 50000000}
cluster: {region_servers: 5, heap: 32GB}
