# Entity look-up: one row for each customer, read by id and updated in place.
table: app:customers

# What a record holds. The names match the sample's columns, and the rules reason from the claims in braces.
fields:
  customer_id: {type: int, min: 1, max: 9999999999, increasing: true}
  name: {type: string, max_length: 64}
  email: {type: string, max_length: 64}
  tier: {type: string, values: [free, plus, pro]}

row_key:
  separator: _
  parts:
    - {hash: [customer_id], length: 4}  # Ids rise, so without it all new customers would go to one region.
    - {field: customer_id, pad: 10}     # The id itself, since two customers may share a hash.

families:
  d:
    versions: 1
    compression: SNAPPY
    bloomfilter: ROW                    # A get skips the files that lack the row.
    blocksize: 16KB                     # A get reads a whole block, so small ones suit look-ups.

# No `splits`: they are planned from the key, the volume and the cluster.

# To find a customer by another field, add an index table: `hbplan init index`.
queries:
  by_id: {equals: [customer_id], per_second: 5000}

workload:
  # sample: customers.csv               # Real records to replay: CSV, TSV or JSON Lines.
  writes: upsert                        # A repeated key is an update.
  rows: 200000000

cluster: {region_servers: 8, heap: 32GB}
