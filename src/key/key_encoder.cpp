#include "key/key_encoder.h"

#include <algorithm>
#include <limits>

#include "base/finding.h"
#include "base/random.h"
#include "key/decimal.h"

namespace hbplan {
namespace {

template <typename Word>
void store(Word word, void* out) {
  std::memcpy(out, &word, sizeof word);
}

// The eight hex digits of four bytes, one nibble moved into each byte.
uint64_t hex_digits(const uint8_t* bytes, bool upper_case) {
  uint32_t four = 0;
  std::memcpy(&four, bytes, 4);
  uint64_t word = (four | uint64_t{four} << 16) & 0x0000FFFF0000FFFF;
  word = (word | word << 8) & 0x00FF00FF00FF00FF;
  word = (word >> 4 | word << 8) & 0x0F0F0F0F0F0F0F0F;
  const uint64_t letters = (word + 0x0606060606060606) >> 4 & 0x0101010101010101;
  return word + kEightZeros + letters * ((upper_case ? 'A' : 'a') - '0' - 10);
}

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

}  // namespace

KeyEncoder::KeyEncoder(const RowKey& key, const Fields& fields)
    : key_(key),
      fields_(fields),
      separator_(constants_.copy(key.separator)),
      parts_(key.parts.size()),
      salt_buckets_(key.parts.size()) {}

void KeyEncoder::encode_numbers(const FieldPart& part, const Column& column, Views& out, BadValues& bad) {
  const size_t size = out.size();
  if (part.prints_date()) {
    const size_t width = part.format->max_width();
    for (size_t i = 0; i < size; ++i) {
      const int64_t time = FieldPart{.truncate_ms = part.truncate_ms}.number_for(column.number[i]);
      char* const slot = arena_.allocate(width);
      out[i] = {slot, part.format->write(time, slot)};
    }
    return;
  }
  const bool keeps_microseconds =
      part.unit == TimeUnit::us && part.truncate_ms == 0 && !column.microseconds.empty();
  const int64_t* const values = keeps_microseconds ? column.microseconds.data() : column.number.data();
  const bool only_subtracts =
      keeps_microseconds || (part.truncate_ms == 0 && !part.format && part.unit == TimeUnit::ms);
  const auto minuend = static_cast<uint64_t>(part.minuend());
  const auto number = [&, descending = part.descending](size_t i) {
    if (!only_subtracts) return part.number_for(values[i]);
    return descending ? static_cast<int64_t>(minuend - static_cast<uint64_t>(values[i])) : values[i];
  };

  char* slot = arena_.allocate(size * kDecimalSlot);
  if (part.encoding == NumberEncoding::text) {
    const size_t width = std::min(part.padded_width(), kDecimalSlot);
    // The usual reversed time is its own digits, each taken from nine.
    const bool complements =
        only_subtracts && !keeps_microseconds && part.descending && !part.from && !part.pad;
    const ByteView* const texts = column.text.data();
    ByteView* const results = out.data();
    for (size_t i = 0; i < size; ++i, slot += kDecimalSlot) {
      results[i] = complements && texts[i].size() == width && values[i] > 0
                       ? write_nines_complement(texts[i], slot)
                       : write_decimal(number(i), width, slot);
    }
    return;
  }
  const uint64_t flip = part.encoding == NumberEncoding::ordered_int64 ? uint64_t{1} << 63 : 0;
  const size_t width = part.encoding == NumberEncoding::int32 ? 4 : 8;
  for (size_t i = 0; i < size; ++i, slot += 8) {
    const int64_t value = number(i);
    store(__builtin_bswap64(static_cast<uint64_t>(value) ^ flip), slot);
    out[i] = {slot + 8 - width, width};
    if (width == 4 && value != static_cast<int32_t>(value)) {
      bad.push_back(
          {i, part.field,
           fmt::format("`{}` gives {}, which does not fit an int32", fields_[part.field].name, value),
           "use `encoding: int64`"});
    }
  }
}

std::span<const ByteView> KeyEncoder::encode_field(const FieldPart& part, const Records& records, Views& out,
                                                   BadValues& bad) {
  const Field& field = fields_[part.field];
  const Column& column = records.columns[part.field];
  const size_t width = part.padded_width();
  const bool is_binary = part.encoding != NumberEncoding::text;
  if (field.is_number() && (width > 0 || is_binary || part.descending || part.resolution_ms() > 1 ||
                            part.format || part.unit != TimeUnit::ms)) {
    encode_numbers(part, column, out, bad);
  } else if (width > 0 || part.reverse) {
    std::copy_n(column.text.begin(), out.size(), out.begin());
  } else {
    return {column.text.data(), out.size()};
  }

  for (size_t i = 0, size = width > 0 ? out.size() : 0; i < size; ++i) {
    if (out[i].size() == width) continue;
    if (out[i].size() < width) {
      out[i] = zero_padded(out[i], width, field.is_number(), arena_);
    } else if (part.pad ||
               !out[i].starts_with('-')) {  // A subtraction gone negative is a key that people have.
      bad.push_back({i, part.field,
                     fmt::format("`{}` gives `{}`, which is longer than its {} bytes in the key", field.name,
                                 abbreviate(out[i]), width),
                     "raise the part's `pad`; a value is never cut"});
    }
  }
  if (part.reverse) {
    for (ByteView& text : out) text = reversed(text, is_binary, arena_);
  }
  return out;
}

void KeyEncoder::join_columns(std::span<const ByteView* const> columns, size_t size, Views& out) {
  const ByteView separator = separator_;
  size_t total = size * columns.size() * separator.size();
  for (const ByteView* column : columns) {
    for (size_t i = 0; i < size; ++i) total += column[i].size();
  }
  char* at = arena_.allocate(total);
  out.resize(size);
  ByteView* const results = out.data();
  const auto join_with = [&](const auto& put_separator) {
    for (size_t i = 0; i < size; ++i) {
      char* const start = at;
      for (const ByteView* column : columns) at = put_separator(copy_ahead(column[i], at));
      at -= separator.size();
      results[i] = {start, at};
    }
  };
  if (separator.size() > 1) return join_with([&](char* end) { return copy_ahead(separator, end); });
  join_with([byte = separator.empty() ? '\0' : separator[0], length = separator.size()](char* end) {
    *end = byte;
    return end + length;
  });
}

std::span<const ByteView> KeyEncoder::hash_inputs(const std::vector<FieldId>& ids, const Records& records) {
  if (ids.size() == 1) return {records.columns[ids[0]].text.data(), records.size};
  std::vector<const ByteView*> columns;
  for (const FieldId id : ids) columns.push_back(records.columns[id].text.data());
  join_columns(columns, records.size, inputs_);
  return inputs_;
}

const uint32_t* KeyEncoder::murmur3_of(std::span<const ByteView> inputs) {
  hashes_.resize(inputs.size());
  murmur3_each(inputs, hashes_.data());
  return hashes_.data();
}

void KeyEncoder::encode_hash(const HashPart& part, const Records& records, Views& out) {
  const std::span<const ByteView> inputs = hash_inputs(part.fields, records);
  const size_t size = inputs.size(), length = part.length;
  digests_.resize(size);
  Digest* const digests = digests_.data();
  if (part.algorithm == HashAlgorithm::md5) md5_each(inputs, digests);
  if (part.algorithm == HashAlgorithm::murmur3) {
    const uint32_t* const hashes = murmur3_of(inputs);
    for (size_t i = 0; i < size; ++i) store(__builtin_bswap32(hashes[i]), &digests[i]);
  }
  if (part.algorithm == HashAlgorithm::xxhash64) {
    for (size_t i = 0; i < size; ++i) store(__builtin_bswap64(xxhash64(inputs[i])), &digests[i]);
  }

  const HashEncoding encoding = part.encoding;
  ByteView* const results = out.data();
  char* slot = arena_.allocate(size * length);
  for (size_t i = 0; i < size; ++i, slot += length) {
    if (encoding == HashEncoding::raw) {
      store(digests[i], slot);
    } else {
      for (size_t digit = 0; digit < length; digit += 8) {
        store(hex_digits(&digests[i][digit / 2], encoding == HashEncoding::upper_hex), slot + digit);
      }
    }
    results[i] = {slot, length};
  }
}

void KeyEncoder::encode_salt(const SaltPart& part, const Records& records, uint64_t seed, Views& buckets,
                             Views& out) {
  buckets.resize(2 * static_cast<size_t>(part.buckets));
  const auto bytes_of = [&](int32_t bucket) {
    ByteView& bytes = buckets[bucket + part.buckets];
    if (bytes.empty()) bytes = constants_.copy(part.bytes_of(bucket));
    return bytes;
  };
  if (part.algorithm == SaltAlgorithm::random) {
    Random random(seed);
    for (ByteView& bytes : out) bytes = bytes_of(static_cast<int32_t>(random.below(part.buckets)));
    return;
  }
  const std::span<const ByteView> inputs = hash_inputs(part.fields, records);
  const uint32_t* const hashes = part.algorithm == SaltAlgorithm::murmur3 ? murmur3_of(inputs) : nullptr;
  for (size_t i = 0; i < inputs.size(); ++i)
    out[i] = bytes_of(hashes != nullptr ? part.unsigned_bucket(hashes[i]) : part.bucket_of(inputs[i]));
}

std::span<const ByteView> KeyEncoder::encode_part(size_t part, const Records& records, uint64_t seed,
                                                  BadValues& bad) {
  const KeyPart& definition = key_.parts[part];
  Views& out = parts_[part];
  out.resize(records.size);
  if (const auto* field = definition.as<FieldPart>()) return encode_field(*field, records, out, bad);
  if (const auto* hash = definition.as<HashPart>()) encode_hash(*hash, records, out);
  if (const auto* salt = definition.as<SaltPart>())
    encode_salt(*salt, records, mix_bits(seed) + part, salt_buckets_[part], out);
  if (const auto* literal = definition.as<LiteralPart>())
    std::fill(out.begin(), out.end(), arena_.copy(literal->bytes));
  return out;
}

std::span<const ByteView> KeyEncoder::encode(const Records& records, uint64_t seed, BadValues& bad) {
  release();
  std::vector<const ByteView*> columns;
  for (size_t part = 0; part < parts_.size(); ++part)
    columns.push_back(encode_part(part, records, seed, bad).data());
  join_columns(columns, records.size, keys_);
  for (size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i].size() - 1 < kMaxRowKeyBytes) continue;
    if (keys_[i].empty()) {
      bad.push_back(
          {i, std::nullopt, "the row key is empty, which HBase refuses", "add a part that every record has"});
    } else {
      bad.push_back({i, std::nullopt,
                     fmt::format("the row key has {} bytes, and HBase refuses more than {}", keys_[i].size(),
                                 kMaxRowKeyBytes),
                     "put a hash of the long field in the key, and the field itself in a column"});
    }
  }
  return keys_;
}

Bytes encode_one(const RowKey& key, const Fields& fields, std::span<const std::string_view> values,
                 uint64_t seed) {
  Records records;
  records.append(values);
  BadValues bad;
  for (FieldId id = 0; id < fields.size(); ++id) read_values(fields, id, key.reads(id), records, bad);
  KeyEncoder encoder(key, fields);
  Bytes bytes = bad.empty() ? Bytes(encoder.encode(records, seed, bad)[0]) : "";
  if (!bad.empty()) throw Error(bad[0].message, bad[0].help);
  return bytes;
}

}  // namespace hbplan
