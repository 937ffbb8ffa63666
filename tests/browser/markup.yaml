# Markup in each place where a user's text reaches the page.
table: t
fields:
  <img src=y>: {type: string, values: ['<img src=x>"|', '</script><img src=z>', plain]}
  ts: time
row_key: {separator: <, parts: [<img src=y>, ts]}
families: {<img src=f>: {}}
splits: {keys: ['<img src=x>"|', '</pre><img src=s>']}
queries:
  <img src=q>: {equals: [<img src=y>], limit: 5}
workload: {time: ts, generate: {records: 2000, fields: {<img src=y>: uniform}}}
