// A way to write a whole number as bytes, and to read it back.
#pragma once

#include <optional>
#include <span>

#include "base/names.h"
#include "key/arena.h"
#include "key/byte_patterns.h"

namespace hbplan {

enum class NumberEncoding { text, int32, int64, ordered_int64 };
template <>
inline const std::vector<std::string_view> kNames<NumberEncoding>{"text", "int32", "int64", "ordered_int64"};

// Codecs hold no state, so threads share them.
class NumberCodec {
 public:
  struct Traits {
    size_t width;  // Of every number; 0 for digits, whose count depends on the number and the padding.
    int64_t least, greatest;     // That it can write.
    bool sorts_negatives_first;  // If not, the bytes are in order only for numbers of one sign.
  };

  virtual ~NumberCodec() = default;

  [[nodiscard]] virtual Traits traits() const = 0;
  // Fills `out`, from memory of the arena. `pad` is the least number of digits. A number out of range gets
  // bytes that mean nothing.
  virtual void encode(std::span<const int64_t> numbers, size_t pad, Arena& arena, ByteView* out) const = 0;
  // The number of `width` bytes that `bytes` starts with. A split point may be shorter: its missing end
  // counts as zeros.
  [[nodiscard]] virtual std::optional<int64_t> decode(ByteView bytes, size_t width) const = 0;
  // What the numbers from `low` to `high` look like.
  [[nodiscard]] virtual Spellings spell(WideInt low, WideInt high, size_t pad) const = 0;
};

const NumberCodec& codec_of(NumberEncoding encoding);

}  // namespace hbplan
