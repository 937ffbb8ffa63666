# Salting by device and time spreads even the busiest device. The price: a track takes eight scans.
table: iot:device_track

fields:
  device_id: {type: string, length: 9}
  ts: {type: time, format: epoch_ms}
  lat: float
  lon: float
  speed: int

row_key:
  separator: _
  parts:
    - {salt: [device_id, ts], buckets: 8}
    - device_id
    - ts

families:
  p: {ttl: 30d, compression: LZ4}

splits: {regions: 8}

queries:
  track: {equals: [device_id], range: ts, per_second: 20}

workload: {sample: sample.csv, time: ts, rows_per_day: 20000000}
cluster: {region_servers: 8, heap: 32GB}
