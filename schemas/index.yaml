# An index table: finds the customers of `hbplan init entity` by email, which their own key cannot.
#
# HBase does not write two tables atomically. Write the index first and the customer second, check each hit
# against the customer's row, and delete the old entry after an email changes.
table: app:customers_by_email

fields:
  email: {type: string, max_length: 64, distinct: 1000000}
  customer_id: {type: int, min: 1, max: 9999999999}
  tier: {type: string, values: [free, plus, pro]}

row_key:
  separator: '\x00'                     # No email holds this byte, so it marks where one ends.
  parts:
    - {hash: [email], length: 4}        # Emails crowd on a few letters; their hashes do not.
    - email
    - {field: customer_id, pad: 10}     # Points to the main row, and lets two customers share an email.

families:
  d:
    columns: [tier]                     # A row needs one cell. Copy what saves the reader a second get.
    compression: SNAPPY
    data_block_encoding: FAST_DIFF

# No `splits`: they are planned from the key, the volume and the cluster.

queries:
  by_email: {equals: [email], per_second: 500}

workload:
  # sample: customers.csv               # The main table's sample serves here too.
  writes: upsert
  rows: 200000000

cluster: {region_servers: 8, heap: 32GB}
