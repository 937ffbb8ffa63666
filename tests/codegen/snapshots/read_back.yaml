# Every way to read a part back, under names that both languages must change.
table: 7days
fields:
  Order Date: {type: time, format: yyyy-MM-dd}
  class: {type: int, min: -5}
  small: int
  big: int
  down: int
  backwards: int
  code: string
  ms: time
  seconds: time
  fine: time
  us: {type: time, format: epoch_us}
  us_as_ms: {type: time, format: epoch_us}
  hour: time
  stamp: time
  text: string
row_key:
  separator: '\x00'
  parts:
    - {literal: 'v1.\xFF'}
    - {field: Order Date, format: yyyyMMdd, descending: true}
    - {field: class, encoding: ordered_int64}
    - {field: small, encoding: int32, reverse: true}
    - {field: big, encoding: int64, descending: true}
    - {field: down, descending: true}
    - {field: backwards, reverse: true}
    - {field: code, pad: 6}
    - ms
    - {field: seconds, unit: s}
    - {field: fine, unit: us}
    - {field: us, unit: us}
    - us_as_ms
    - {field: hour, truncate: 1d}
    - {field: hour, truncate: 1h}
    - {field: stamp, format: "yyyy-MM-dd'T'HH:mm:ss.SSSZ"}
    - {field: text, reverse: true}
families: {d: {}}
queries:
  by code: {equals: [class], range: code}
  scan: {range: us}
