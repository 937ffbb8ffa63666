// The size of a block after one of HBase's codecs, found by running the codec.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/names.h"

namespace hbplan {

// Those that can be measured here. HBase also names LZO, BZIP2, BROTLI and LZMA.
enum class Codec { none, snappy, lz4, zstd, gz };

template <>
inline const std::vector<std::string_view> kNames<Codec>{"NONE", "SNAPPY", "LZ4", "ZSTD", "GZ"};

// With the codec's framing. HBase keeps the output even where it is larger. Threads may call it at once.
size_t compressed_size(Codec codec, std::string_view payload);

// A header of 33 bytes, the payload, and a checksum for each 16 KiB.
size_t block_size_on_disk(Codec codec, std::string_view payload);

}  // namespace hbplan
