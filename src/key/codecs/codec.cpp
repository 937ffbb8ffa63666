#include "key/codecs/codec.h"

#include "key/codecs/binary_integer.h"
#include "key/codecs/decimal_text.h"

namespace hbplan {
namespace {

template <typename Codec, auto... kArguments>
const NumberCodec& shared() {
  static const Codec kCodec(kArguments...);
  return kCodec;
}

}  // namespace

const NumberCodec& codec_of(NumberEncoding encoding) {
  using Sign = BinaryInteger::Sign;
  switch (encoding) {
    case NumberEncoding::int32: return shared<BinaryInteger, 4, Sign::plain>();
    case NumberEncoding::int64: return shared<BinaryInteger, 8, Sign::plain>();
    case NumberEncoding::ordered_int64: return shared<BinaryInteger, 8, Sign::flipped>();
    case NumberEncoding::text: break;
  }
  return shared<DecimalText>();
}

}  // namespace hbplan
