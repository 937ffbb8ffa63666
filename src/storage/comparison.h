// The same cells under every codec and block encoding, and the pair that suits a workload.
#pragma once

#include <array>
#include <span>
#include <string>

#include "storage/block.h"
#include "storage/codec.h"

namespace hbplan {

inline constexpr std::array kCodecs{Codec::none, Codec::snappy, Codec::lz4, Codec::zstd, Codec::gz};
inline constexpr std::array kBlockEncodings{BlockEncoding::none, BlockEncoding::prefix, BlockEncoding::diff,
                                            BlockEncoding::fast_diff, BlockEncoding::row_index_v1};

class CodecSizes {
 public:
  double& at(Codec codec, BlockEncoding encoding) { return bytes_[place(codec, encoding)]; }
  [[nodiscard]] double at(Codec codec, BlockEncoding encoding) const {
    return bytes_[place(codec, encoding)];
  }
  CodecSizes& operator+=(const CodecSizes& other);
  // Each size times `factor`, plus `fixed`.
  [[nodiscard]] CodecSizes scaled(double factor, double fixed) const;

 private:
  static size_t place(Codec codec, BlockEncoding encoding) {
    return static_cast<size_t>(codec) * kBlockEncodings.size() + static_cast<size_t>(encoding);
  }

  std::array<double, kCodecs.size() * kBlockEncodings.size()> bytes_{};
};

// The sizes on disk of one data block that holds these cells.
CodecSizes block_sizes(std::span<const Cell> cells);

struct ReadMix {
  bool read_heavy = false;  // Reads outnumber writes.
  bool mostly_gets = false;
};

struct CodecAdvice {
  Codec codec = Codec::none;
  BlockEncoding encoding = BlockEncoding::none;
  std::string reason;
};

// Sizes are measured; that SNAPPY and LZ4 are quicker than ZSTD, and ZSTD than GZ, is taken as known.
CodecAdvice recommend_codec(const CodecSizes& sizes, ReadMix mix);

}  // namespace hbplan
