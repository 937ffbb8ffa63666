# Tags for 50 million users, refreshed daily and dropped after 30 days. The first draft.
table: ods:user_tag

fields:
  user_id: {type: int, min: 1, increasing: true}
  gender: {type: string, max_length: 1}
  age_band: {type: string, max_length: 3}
  interest: string
  updated: {type: time, format: epoch_ms}

row_key:
  parts:
    - {field: user_id, reverse: true}

families:
  base: {columns: [gender, age_band], ttl: 30d, min_versions: 1, compression: SNAPPY}
  tag: {columns: [interest], ttl: 30d, compression: GZIP}
  meta: {columns: [updated], ttl: 30d}

splits: {keys: [1000, 2000, 3000, 4000]}

queries:
  tags_of_user: {equals: [user_id], per_second: 3000}

workload: {sample: sample.csv, time: updated, writes: upsert, rows: 50000000}
cluster: {region_servers: 5, heap: 32GB}
