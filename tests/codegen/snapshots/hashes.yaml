# Every hash, and every algorithm, sign and encoding of a salt. The query reads each bucket of the first four.
table: ods:hashes
fields: {s: string, n: int, us: {type: time, format: epoch_us}}
row_key:
  separator: _
  parts:
    - {hash: [s], algorithm: murmur3, length: 1, encoding: upper_hex}
    - {salt: [s], buckets: 2, algorithm: java, sign: remainder}
    - {salt: [s], buckets: 3, algorithm: java, sign: abs, encoding: hex}
    - {hash: [s], algorithm: xxhash64, length: 1, encoding: raw}
    - n
    - {hash: [n, s, us], algorithm: md5, length: 32}
    - {salt: [s], buckets: 16}
    - {salt: [], buckets: 2, algorithm: random}
    - {salt: [s, n], buckets: 7, algorithm: phoenix, encoding: byte}
    - {salt: [s], buckets: 100, algorithm: java, sign: mask, pad: 0}
    - {salt: [s], buckets: 12, algorithm: java, sign: floor_mod}
    - {salt: [us], buckets: 200, algorithm: java, sign: unsigned, pad: 5}
families: {d: {}}
queries:
  by_number: {equals: [n]}
