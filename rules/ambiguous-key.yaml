id: ambiguous-key
severity: error
summary: Two parts of varying width with no clear boundary
reason: >
  Where one value ends and the next begins is not stored. Two records whose values differ only in where
  that cut falls get the same key, and one overwrites the other.
cure: End the part with a byte that it cannot hold, or give it a fixed width.
failing: |
  table: t
  fields: {tenant: string, order_no: int}
  row_key: [tenant, order_no]
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {tenant: string, order_no: int}
  row_key: {separator: '\x00', parts: [tenant, order_no]}
  families: {d: {compression: SNAPPY}}
near_misses:
  - replace: "tenant: string"
    passes: "tenant: {type: string, length: 4}"
    fails: "tenant: {type: string, max_length: 4}"
  - replace: "tenant: string"
    passes: "tenant: {type: string, alphabet: letters}"
    fails: "tenant: {type: string, alphabet: alphanumeric}"
