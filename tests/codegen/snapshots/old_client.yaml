# Scans for a Java client before 1.4, and a field whose name is not ASCII.
table: old_client
hbase: "1.2"
fields: {用户: {type: string, length: 8}, ts: time}
row_key: [用户, ts]
families: {d: {}}
queries:
  latest: {equals: [用户], order: {ts: desc}, limit: 20}
  first: {equals: [用户], limit: 1}
