id: long-column-name
severity: note
summary: A long column name
thresholds:
  most: 32
when: {column_name_length: {above: $most}}
message: a column name of {column_name_length} bytes is stored again in each of its cells
reason: Every cell carries its qualifier, which for a small value can be most of the cell.
cure: Shorten the name.
failing: |
  table: t
  fields: {number_of_failed_logins_since_last_success: int}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {failures: int}
  families: {d: {compression: SNAPPY}}
near_misses:
  - replace: number_of_failed_logins_since_last_success
    passes: failed_logins_since_last_success
    fails: failed_logins_since_first_success
