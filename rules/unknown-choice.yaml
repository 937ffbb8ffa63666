id: unknown-choice
severity: error
refused: true
summary: A value that the attribute does not have
reason: >
  Bloom types, block encodings, durability and the like each have a fixed list of values, which differs
  between versions. The shell takes DATA_BLOCK_ENCODING, DURABILITY and IN_MEMORY_COMPACTION in upper case
  only.
cure: Use a value that the target version has.
language: shell
failing: |
  create 't', {NAME => 'f', DATA_BLOCK_ENCODING => 'fast_diff'}
passing: |
  create 't', {NAME => 'f', DATA_BLOCK_ENCODING => 'FAST_DIFF'}
