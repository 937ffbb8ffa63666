// A field's value, through these steps in turn, each where it is set:
// truncate, format or unit, descending, encoding, pad, reverse.
#pragma once

#include <optional>

#include "key/codecs/codec.h"
#include "key/parts/part_kind.h"

namespace hbplan {

// Any present-day time would do: all have as many digits.
inline constexpr int64_t kPresentDayMs = 1'700'000'000'000;

enum class TimeUnit { ms, s, us };
template <>
inline const std::vector<std::string_view> kNames<TimeUnit>{"ms", "s", "us"};

struct FieldPart {
  FieldId field = 0;
  int64_t truncate_ms = 0;
  // With `descending` or a binary encoding, its digits are read as a number.
  std::optional<TimePattern> format;
  TimeUnit unit = TimeUnit::ms;
  bool descending = false;
  std::optional<int64_t> from;  // What `descending` subtracts from, if not the default.
  NumberEncoding encoding = NumberEncoding::text;
  std::optional<size_t> pad;  // In bytes. Zeros go after an int's minus sign.
  bool reverse = false;

  [[nodiscard]] bool is_binary() const { return codec().width > 0; }
  [[nodiscard]] NumberCodec::Traits codec() const { return codec_of(encoding).traits(); }
  // `from`, or 9999999999999 for text and the type's maximum for binary.
  [[nodiscard]] int64_t minuend() const;
  // `pad`, or as many digits as the minuend has where the part descends; 0 for none.
  [[nodiscard]] size_t padded_width() const;
  // The number to encode for an int, or for a time in milliseconds. Wraps as Java's long does.
  [[nodiscard]] int64_t number_for(int64_t value) const;
  // Whether the part is the pattern's text, with no arithmetic on it.
  [[nodiscard]] bool prints_date() const { return format && !descending && !is_binary(); }
  // How many milliseconds share one value of a time part.
  [[nodiscard]] int64_t resolution_ms() const;

  // See PartKind.
  [[nodiscard]] std::vector<FieldId> inputs() const { return {field}; }
  [[nodiscard]] PartFacts facts() const { return {.value = this, .is_binary = is_binary()}; }
  [[nodiscard]] std::span<const ByteView> encode(const PartBatch& batch) const;
  [[nodiscard]] Width width(const Fields& all) const;
  [[nodiscard]] ByteSet bytes_held(const Fields& all) const;
  [[nodiscard]] Buckets list_buckets() const { return {}; }
  SpaceNode::Id spell(const Fields& all, SpaceBuilder& space, SpaceNode::Id next) const;
  [[nodiscard]] std::string describe(const Fields& all) const;
  [[nodiscard]] FieldPart with_defaults() const;
};

}  // namespace hbplan
