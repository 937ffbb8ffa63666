id: missing-setting
severity: error
refused: true
summary: A feature without a setting that it needs
reason: >
  A prefix bloom filter needs its length in the family's CONFIGURATION. FIFO compaction needs a TTL, no
  MIN_VERSIONS and at least 1000 blocking store files, and TIME_RANGE tiering needs the date-tiered store
  engine.
cure: Add the setting, or do without the feature.
language: shell
failing: |
  create 't', {NAME => 'f', BLOOMFILTER => 'ROWPREFIX_FIXED_LENGTH'}
passing: |
  create 't', {NAME => 'f', BLOOMFILTER => 'ROWPREFIX_FIXED_LENGTH',
    CONFIGURATION => {'RowPrefixBloomFilter.prefix_length' => '8'}}
near_misses:
  - replace: "'ROWPREFIX_FIXED_LENGTH'"
    passes: "'ROWPREFIX_FIXED_LENGTH', CONFIGURATION => {'RowPrefixBloomFilter.prefix_length' => '1'}"
    fails: "'ROWPREFIX_FIXED_LENGTH', CONFIGURATION => {'RowPrefixBloomFilter.prefix_length' => '0'}"
