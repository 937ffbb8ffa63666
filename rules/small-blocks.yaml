id: small-blocks
severity: warning
summary: Blocks so small that their index is a burden
thresholds:
  size: 4KB
when: {blocksize: {below: $size, at_least: 1KB}}
message: blocks of {blocksize} give `{family}` a large index and poor compression
reason: >
  Each block has a header and an index entry, and is compressed alone. Halving the block roughly doubles
  the index, which competes with data for the cache.
cure: Use a BLOCKSIZE of 8 KB or more.
failing: |
  table: t
  families: {d: {compression: SNAPPY, blocksize: 1KB}}
passing: |
  table: t
  families: {d: {compression: SNAPPY, blocksize: 16KB}}
near_misses:
  - {replace: 1KB, passes: 4KB, fails: 4095}
