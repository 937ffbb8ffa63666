# Every step of a field part, on every type of field and every format of time. The key cannot be split.
table: field_steps
fields:
  s: string
  n: {type: int, min: -1000}
  f: float
  ms: {type: time, format: epoch_ms}
  sec: {type: time, format: epoch_s}
  us: {type: time, format: epoch_us}
  iso: {type: time, format: iso8601}
  day: {type: time, format: yyyy-MM-dd}
  short_day: {type: time, format: yyMMdd}
row_key:
  - s
  - {field: s, pad: 40}
  - {field: s, reverse: true}
  - f
  - {literal: 'é"\xFF\x00*/\u'}
  - n
  - {field: n, pad: 25, reverse: true}
  - {field: n, descending: true}
  - {field: n, descending: true, from: 5000000000, pad: 11}
  - {field: n, encoding: int32}
  - {field: n, encoding: int64, reverse: true}
  - {field: n, encoding: ordered_int64, descending: true}
  - ms
  - sec
  - us
  - short_day
  - {field: ms, unit: s}
  - {field: ms, unit: us}
  - {field: us, unit: s}
  - {field: us, unit: us}
  - {field: ms, encoding: int64, descending: true}
  - {field: us, unit: us, truncate: 7s, encoding: int64}
  - {field: iso, truncate: 1d, descending: true, pad: 16}
  - {field: sec, format: yyyyMMddHH, descending: true, from: 9999999999}
  - {field: day, format: yyyyMMdd, encoding: int32}
  - {field: us, format: "yyyy-MM-dd'T'HH:mm:ss.SSSSSSX"}
  - {field: iso, format: "d MMM yy h:m:s a Z'年{%\"#'S"}
  - {field: iso, format: M/H hh SS, truncate: 15m, pad: 14, reverse: true}
families: {d: {}}
queries:
  by_number: {equals: [n], range: s}
