id: cell-too-large
severity: error
summary: A value past the limit for one cell
thresholds:
  size: 10MB
when: {largest_value: {above: $size}}
message: a value of {largest_value} is more than HBase takes in one cell
reason: >
  A put fails for a cell over hbase.client.keyvalue.maxsize or hbase.server.keyvalue.maxsize, both 10 MB
  by default, with or without MOB.
cure: >
  Cut the value into chunks, or store it elsewhere and keep a pointer; where the limits were raised, raise
  this rule's threshold too.
failing: |
  table: t
  fields: {video: {type: string, max_length: 200MB}}
  families: {d: {compression: SNAPPY, is_mob: true}}
passing: |
  table: t
  fields: {video: {type: string, max_length: 8MB}}
  families: {d: {compression: SNAPPY, is_mob: true}}
