id: too-many-bulk-files
severity: warning
summary: A bulk load of the backfill would be refused
reason: >
  The loader aborts when one family of one region has more than 32 files, and the job starts a new file
  for each 10 GiB of cells before compression.
cure: Create the table with more regions, or raise hbase.mapreduce.bulkload.max.hfiles.perRegion.perFamily.
language: replay
failing: |
  table: t
  fields: {id: {type: string, length: 16, alphabet: hex}, body: {type: string, length: 1000}}
  row_key: [id]
  families: {d: {compression: SNAPPY}}
  splits: {regions: 2}
  workload: {backfill: {rows: 1e9}, generate: {records: 10000}}
passing: |
  table: t
  fields: {id: {type: string, length: 16, alphabet: hex}, body: {type: string, length: 1000}}
  row_key: [id]
  families: {d: {compression: SNAPPY}}
  splits: {regions: 16}
  workload: {backfill: {rows: 1e9}, generate: {records: 10000}}
near_misses:
  - {replace: 1e9, passes: 6.4e8, fails: 6.8e8}
