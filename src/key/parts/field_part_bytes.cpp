// The bytes of a field part, for a batch of records.
#include <algorithm>
#include <cstring>

#include "key/decimal.h"
#include "key/parts/field_part.h"

namespace hbplan {
namespace {

ByteView zero_padded(ByteView text, size_t width, bool has_sign, Arena& arena) {
  char* const out = arena.allocate(width);
  std::memset(out, '0', width);
  const bool negative = has_sign && text.starts_with('-');
  if (negative) text.remove_prefix(1);
  text.copy(out + width - text.size(), text.size());
  if (negative) *out = '-';
  return {out, width};
}

// Whole characters, so that text stays UTF-8; `binary` bytes have none.
ByteView reversed(ByteView text, bool binary, Arena& arena) {
  char* const out = arena.allocate(text.size());
  std::reverse_copy(text.begin(), text.end(), out);
  for (char* at = out; !binary && at != out + text.size(); ++at) {
    if (!is_continuation_byte(*at)) continue;
    char* const first = at;
    while (at + 1 != out + text.size() && is_continuation_byte(*at)) ++at;
    std::reverse(first, at + 1);
  }
  return {out, text.size()};
}

void write_dates(const FieldPart& part, const PartBatch& batch) {
  const Column& column = batch.records.columns[part.field];
  const FieldPart truncating{.truncate_ms = part.truncate_ms};
  const size_t width = part.format->max_width();
  for (size_t i = 0; i < batch.records.size; ++i) {
    char* const slot = batch.arena.allocate(width);
    batch.memory.out[i] = {slot, part.format->write(truncating.number_for(column.number[i]), slot)};
  }
}

// The usual reversed time is its own digits, each taken from nine, which is much quicker than printing a
// number.
void write_reversed_times(const FieldPart& part, const PartBatch& batch) {
  const Column& column = batch.records.columns[part.field];
  const size_t size = batch.records.size, width = part.padded_width();
  const int64_t* const values = column.number.data();
  const ByteView* const texts = column.text.data();
  ByteView* const results = batch.memory.out.data();
  char* slot = batch.arena.allocate(size * kDecimalSlot);
  for (size_t i = 0; i < size; ++i, slot += kDecimalSlot) {
    results[i] = texts[i].size() == width && values[i] > 0
                     ? write_nines_complement(texts[i], slot)
                     : write_decimal(part.number_for(values[i]), width, slot);
  }
}

bool changes_time(const FieldPart& part) {
  return part.truncate_ms > 0 || part.format || part.unit != TimeUnit::ms;
}

// After every step that comes before the encoding.
std::span<const int64_t> numbers_of(const FieldPart& part, const PartBatch& batch) {
  const Column& column = batch.records.columns[part.field];
  const bool keeps_microseconds =
      part.unit == TimeUnit::us && part.truncate_ms == 0 && !column.microseconds.empty();
  const std::span values(keeps_microseconds ? column.microseconds.data() : column.number.data(),
                         batch.records.size);
  const bool only_subtracts = keeps_microseconds || !changes_time(part);
  if (only_subtracts && !part.descending) return values;
  const auto minuend = static_cast<uint64_t>(part.minuend());
  std::vector<int64_t>& numbers = batch.memory.numbers;
  numbers.resize(values.size());
  for (size_t i = 0; i < values.size(); ++i)
    numbers[i] = only_subtracts ? static_cast<int64_t>(minuend - static_cast<uint64_t>(values[i]))
                                : part.number_for(values[i]);
  return numbers;
}

void write_numbers(const FieldPart& part, const PartBatch& batch) {
  if (part.prints_date()) return write_dates(part, batch);
  if (part.descending && !part.is_binary() && !changes_time(part) && !part.from && !part.pad)
    return write_reversed_times(part, batch);
  const std::span<const int64_t> numbers = numbers_of(part, batch);
  codec_of(part.encoding).encode(numbers, part.padded_width(), batch.arena, batch.memory.out.data());
  const NumberCodec::Traits codec = part.codec();
  for (size_t i = 0; codec.greatest < INT64_MAX && i < numbers.size(); ++i) {
    if (numbers[i] >= codec.least && numbers[i] <= codec.greatest) continue;
    batch.bad.push_back({i, part.field,
                         fmt::format("`{}` gives {}, which does not fit an {}", batch.fields[part.field].name,
                                     numbers[i], name_of(part.encoding)),
                         "use `encoding: int64`"});
  }
}

void pad_each(const FieldPart& part, size_t width, const PartBatch& batch) {
  const Field& field = batch.fields[part.field];
  std::vector<ByteView>& out = batch.memory.out;
  for (size_t i = 0, size = out.size(); i < size; ++i) {
    if (out[i].size() == width) continue;
    // A subtraction gone negative is too long for its digits, but it is a key that people have.
    const bool is_allowed = !part.pad && out[i].starts_with('-');
    if (out[i].size() < width) {
      out[i] = zero_padded(out[i], width, field.is_number(), batch.arena);
    } else if (!is_allowed) {
      batch.bad.push_back({i, part.field,
                           fmt::format("`{}` gives `{}`, which is longer than its {} bytes in the key",
                                       field.name, abbreviate(out[i]), width),
                           "raise the part's `pad`; a value is never cut"});
    }
  }
}

}  // namespace

std::span<const ByteView> FieldPart::encode(const PartBatch& batch) const {
  const std::span<const ByteView> texts(batch.records.columns[field].text.data(), batch.records.size);
  std::vector<ByteView>& out = batch.memory.out;
  const size_t padded = padded_width();
  const bool binary = is_binary();
  if (batch.fields[field].is_number() && (padded > 0 || binary || descending || changes_time(*this))) {
    write_numbers(*this, batch);
  } else if (padded > 0 || reverse) {
    std::ranges::copy(texts, out.begin());
  } else {
    return texts;
  }
  if (padded > 0) pad_each(*this, padded, batch);
  if (reverse) {
    for (ByteView& text : out) text = reversed(text, binary, batch.arena);
  }
  return out;
}

}  // namespace hbplan
