# A get, scans and a full scan, with each way to order and to filter their rows.
table: plain_plans
fields: {user: string, item: string, ts: time, id: int, price: float, note: string}
row_key: {separator: _, parts: [user, {field: ts, descending: true}, item, {field: id, encoding: int32}]}
families: {d: {columns: [price]}}
queries:
  one: {equals: [user, ts, item, id]}
  latest: {equals: [user], order: {ts: desc}, limit: 20}
  oldest: {equals: [user], range: ts, order: ts, limit: 5}
  users: {range: user}
  items: {equals: [user, ts], range: item}
  ids: {equals: [user, ts, item], range: id}
  cheapest: {equals: [note], range: price, order: price, limit: 3}
  everything: {limit: 10}
