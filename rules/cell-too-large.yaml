id: cell-too-large
severity: error
summary: A value past the limit for one cell
thresholds:
  size: 10MB
when: {largest_cell: {above: $size}}
message: a value of {largest_value} is more than HBase takes in one cell
reason: >
  A put fails for a cell over hbase.client.keyvalue.maxsize or hbase.server.keyvalue.maxsize, both 10 MB
  by default, with or without MOB. The row key, the column's name and 24 more bytes count too, so a value
  of exactly 10 MB is refused.
cure: >
  Cut the value into chunks, or store it elsewhere and keep a pointer; where the limits were raised, raise
  this rule's threshold too.
failing: |
  table: t
  fields: {video: {type: string, max_length: 10MB}}
  families: {d: {compression: SNAPPY, is_mob: true}}
passing: |
  table: t
  fields: {video: {type: string, max_length: 8MB}}
  families: {d: {compression: SNAPPY, is_mob: true}}
near_misses:
  - {replace: 10MB, passes: 10239KB}
