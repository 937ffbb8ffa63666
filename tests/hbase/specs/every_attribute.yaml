table: NAME
families:
  "it's \"#{1}\" 列":
    versions: 3
    min_versions: 1
    ttl: 30d
    keep_deleted_cells: ttl
    compression: snappy
    compression_compact: gz
    compression_compact_major: zstd
    compression_compact_minor: lz4
    data_block_encoding: fast_diff
    bloomfilter: rowprefix_fixed_length
    blocksize: 16KB
    blockcache: false
    in_memory: true
    cache_data_on_write: true
    cache_index_on_write: true
    cache_blooms_on_write: true
    evict_blocks_on_close: true
    prefetch_blocks_on_open: true
    compress_tags: false
    replication_scope: 1
    dfs_replication: 2
    storage_policy: HOT
    in_memory_compaction: basic
    new_version_behavior: true
    configuration: {RowPrefixBloomFilter.prefix_length: 4}
    metadata: {note: "a\\b\n#{exit} 'é'"}
  m: {is_mob: true, mob_threshold: 1000, mob_compact_partition_policy: weekly}
options:
  max_filesize: 20GB
  memstore_flushsize: 256MB
  durability: async_wal
  split_policy: org.apache.hadoop.hbase.regionserver.ConstantSizeRegionSplitPolicy
  flush_policy: org.apache.hadoop.hbase.regionserver.FlushAllStoresPolicy
  readonly: true
  compaction_enabled: false
  split_enabled: false
  merge_enabled: false
  normalization_enabled: true
  normalizer_target_region_count: 8
  normalizer_target_region_size_mb: 100
  priority: 1
  configuration: {hbase.hstore.blockingStoreFiles: 30}
splits:
  keys: ['\x00', ' edge ', '"', '#{x}', "'", '\x5Cx41', 'a\x0Ab', 'é', '中', '\xFF\xFF']
