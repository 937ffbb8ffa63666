id: unknown-compression
severity: error
refused: true
summary: A codec name that HBase does not have
reason: >
  The codecs are NONE, GZ, SNAPPY, LZO, LZ4, BZIP2 and ZSTD, and from 2.x also LZMA and BROTLI. Many guides
  write GZIP, which the shell and Thrift both refuse.
cure: Use one of HBase's names; gzip is GZ.
language: shell
failing: |
  create 't', {NAME => 'f', COMPRESSION => 'GZIP'}
passing: |
  create 't', {NAME => 'f', COMPRESSION => 'GZ'}
