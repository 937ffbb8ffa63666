# Time series: readings from many devices, read back by device and stretch of time.
table: iot:readings

# What a record holds. The names match the sample's columns, and the rules reason from the claims in braces.
fields:
  device_id: {type: string, alphabet: alphanumeric, length: 12, distinct: 100000}
  ts: {type: time, format: epoch_ms}
  temperature: float
  humidity: float

# The time must not lead the key: all new rows would then go to one region, however the table is split.
row_key:
  parts:                                # Each has a fixed width, so they need no separator.
    - {hash: [device_id], length: 4}    # Spreads the devices. One device's readings stay in one range.
    - device_id
    - {field: ts, encoding: int64}      # 8 bytes instead of 13, and the key is stored in every cell.

families:
  d:
    ttl: 365d
    compression: SNAPPY
    data_block_encoding: FAST_DIFF      # Neighbouring keys differ only in their last bytes.

# No `splits`: they are planned from the key, the volume and the cluster.

# A query for all devices in one stretch of time would scan the table. List it, and `hbplan advise` weighs it.
queries:
  history: {equals: [device_id], range: ts, per_second: 200}

workload:
  # sample: readings.csv                # Real records to replay: CSV, TSV or JSON Lines.
  time: ts
  writes: upsert                        # A reading that is sent again replaces itself.
  rows_per_day: 20000000

cluster: {region_servers: 8, heap: 32GB}
