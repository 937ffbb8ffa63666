#include "storage/comparison.h"

#include <algorithm>

#include "base/units.h"

namespace hbplan {
namespace {

// The share of bytes that a slower codec or encoding must save to be recommended.
constexpr double kWorthAnyWork = 0.05;
constexpr double kWorthSlowerCodec = 0.20;
// How much larger the files may be, in return for quicker gets.
constexpr double kRowIndexAllowance = 0.25;

BlockEncoding smallest_encoding(const CodecSizes& sizes, Codec codec) {
  const auto size = [&](BlockEncoding encoding) { return sizes.at(codec, encoding); };
  const BlockEncoding best = std::ranges::min(kBlockEncodings, {}, size);
  if (size(best) > (1 - kWorthAnyWork) * size(BlockEncoding::none)) return BlockEncoding::none;
  // FAST_DIFF is the quickest of the three to decode.
  return size(best) > (1 - kWorthAnyWork) * size(BlockEncoding::fast_diff) ? BlockEncoding::fast_diff : best;
}

}  // namespace

CodecSizes& CodecSizes::operator+=(const CodecSizes& other) {
  for (size_t i = 0; i < bytes_.size(); ++i) bytes_[i] += other.bytes_[i];
  return *this;
}

CodecSizes CodecSizes::scaled(double factor, double fixed) const {
  CodecSizes result = *this;
  for (double& bytes : result.bytes_) bytes = bytes * factor + fixed;
  return result;
}

CodecSizes block_sizes(std::span<const Cell> cells) {
  CodecSizes sizes;
  for (const BlockEncoding encoding : kBlockEncodings) {
    BlockBuilder block(encoding);
    for (const Cell& cell : cells) block.add(cell);
    const std::string_view payload = block.finish();
    for (const Codec codec : kCodecs)
      sizes.at(codec, encoding) = static_cast<double>(block_size_on_disk(codec, payload));
  }
  return sizes;
}

CodecAdvice recommend_codec(const CodecSizes& sizes, ReadMix mix) {
  const auto size = [&](Codec codec) { return sizes.at(codec, smallest_encoding(sizes, codec)); };
  const auto saving = [&](Codec codec, Codec instead_of) { return 1 - size(codec) / size(instead_of); };
  const Codec quick = saving(Codec::lz4, Codec::snappy) > kWorthAnyWork ? Codec::lz4 : Codec::snappy;
  const double zstd_saving = saving(Codec::zstd, quick);

  CodecAdvice advice;
  if (!mix.read_heavy && zstd_saving >= kWorthSlowerCodec) {
    advice.codec = Codec::zstd;
    advice.reason =
        fmt::format("{} smaller than {}, and writes outnumber reads; the servers must have ZSTD set up",
                    format_percent(zstd_saving), name_of(quick));
  } else if (saving(quick, Codec::none) < kWorthAnyWork) {
    advice.reason = "a quick codec would hardly shrink these cells";
  } else {
    advice.codec = quick;
    advice.reason = zstd_saving >= kWorthSlowerCodec ? "quick to decode, and reads outnumber writes"
                                                     : "quick to decode, and ZSTD would save little more";
  }
  advice.encoding = smallest_encoding(sizes, advice.codec);
  const double row_index = sizes.at(advice.codec, BlockEncoding::row_index_v1);
  if (mix.read_heavy && mix.mostly_gets && row_index <= (1 + kRowIndexAllowance) * size(advice.codec)) {
    advice.encoding = BlockEncoding::row_index_v1;
    advice.reason += "; gets find their row without walking the block";
  }
  return advice;
}

}  // namespace hbplan
