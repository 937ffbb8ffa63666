id: long-family-name
severity: note
summary: A long family name
thresholds:
  most: 12
when: {family_name_length: {above: $most, at_most: 127}, data_block_encoding: NONE}
once_per_table: true
message: the {family_name_length} bytes of `{family}` are stored again in every cell
reason: Every cell carries its family name in the memstore, the WAL, the cache and each response.
cure: Use a name of a letter or two.
failing: |
  table: t
  families: {customer_details: {compression: SNAPPY}}
passing: |
  table: t
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: customer_details, passes: user_details, fails: order_details}
  - {replace: SNAPPY, passes: "SNAPPY, data_block_encoding: FAST_DIFF"}
