# Scans that are exact, and so carry their limit.
table: limits
fields: {user: {type: string, length: 8}, ts: time}
row_key: [user, ts]
families: {d: {}}
queries:
  latest: {equals: [user], order: {ts: desc}, limit: 20}
  first: {equals: [user], limit: 1}
