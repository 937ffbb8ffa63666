id: unknown-class
severity: error
refused: true
summary: A split policy that HBase cannot load
reason: >
  SPLIT_POLICY is a Java class name with its package. A short or misspelt name fails when the master tries to
  load it. Classes outside HBase's packages are taken to be installed.
cure: Write the full class name.
language: shell
failing: |
  create 't', 'f', {SPLIT_POLICY => 'ConstantSizeRegionSplitPolicy'}
passing: |
  create 't', 'f', {SPLIT_POLICY => 'org.apache.hadoop.hbase.regionserver.ConstantSizeRegionSplitPolicy'}
