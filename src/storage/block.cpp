// A cell in each encoding, where K and V are the lengths of key and value, and `shared` counts the leading
// bytes that its key has in common with the one before. A vlong sequence id follows each cell.
//
//   NONE          K (4), V (4), key, value
//   ROW_INDEX_V1  as NONE; the block ends with its row count, each row's offset and the cells' size (4 each)
//   PREFIX        varints K - shared, V and shared; the rest of the key; value
//   DIFF          flags; K and V if changed; shared; the rest of row and qualifier; the timestamp or its
//                 step, whichever is shorter; type if changed; value. The family stands once, at the start.
//   FAST_DIFF     flags; K and V if changed; shared; the rest of row and qualifier; the timestamp's changed
//                 bytes; type if changed; value if changed
#include "storage/block.h"

#include <array>

#include "key/bytes.h"
#include "storage/wire.h"

namespace hbplan {
namespace {

constexpr size_t kRowLengthSize = 2;

int64_t length(std::string_view text) { return static_cast<int64_t>(text.size()); }

// How much of `field`, which starts at `offset` of a key, lies beyond the key's first `shared` bytes.
int64_t unshared(std::string_view field, size_t offset, size_t shared) {
  return length(field.substr(std::min(field.size(), shared - std::min(shared, offset))));
}

size_t common_timestamp_bytes(const Cell& a, const Cell& b) {
  return std::countl_zero(static_cast<uint64_t>(a.timestamp ^ b.timestamp)) / 8;
}

uint64_t magnitude(int64_t value) { return value < 0 ? 0 - static_cast<uint64_t>(value) : value; }

}  // namespace

ByteParts& ByteParts::operator+=(const ByteParts& other) {
  key += other.key;
  names += other.names;
  values += other.values;
  overhead += other.overhead;
  return *this;
}

char* write_key(char* out, const Cell& cell) {
  out = wire::bytes(wire::fixed<kRowLengthSize>(out, cell.row.size()), cell.row);
  out = wire::bytes(wire::fixed<1>(out, cell.family.size()), cell.family);
  out = wire::fixed<8>(wire::bytes(out, cell.qualifier), cell.timestamp);
  return wire::fixed<1>(out, static_cast<uint8_t>(cell.type));
}

void BlockBuilder::reserve(size_t more) {
  if (buffer_.size() < size_ + more) buffer_.resize(2 * (size_ + more));
}

void BlockBuilder::add(const Cell& cell) {
  reserve(cell.serialized_size() + 4 * wire::kLongestNumber);
  char* out = buffer_.data() + size_;
  switch (encoding_) {
    case BlockEncoding::row_index_v1:
      if (empty() || cell.row != last_.row) wire::append(row_offsets_, wire::fixed<4>, plain_size_);
      [[fallthrough]];
    case BlockEncoding::none: out = add_plain(out, cell); break;
    case BlockEncoding::prefix: out = add_prefix(out, cell); break;
    case BlockEncoding::diff: out = add_diff(out, cell); break;
    case BlockEncoding::fast_diff: out = add_fast_diff(out, cell); break;
  }
  const char* const end = wire::vlong(out, cell.sequence);
  size_ = end - buffer_.data();
  plain_size_ += cell.serialized_size() + (end - out);
  remember(cell);
}

void BlockBuilder::remember(const Cell& cell) {
  const bool needs_value = encoding_ == BlockEncoding::diff || encoding_ == BlockEncoding::fast_diff;
  if (last_bytes_.size() < cell.serialized_size()) last_bytes_.resize(2 * cell.serialized_size());
  char* out = last_bytes_.data();
  const auto keep = [&out](std::string_view text) {
    out = wire::bytes(out, text);
    return std::string_view(out - text.size(), text.size());
  };
  last_.row = keep(cell.row);
  last_.qualifier = keep(cell.qualifier);
  last_.family = keep(cell.family);
  if (needs_value) last_.value = keep(cell.value);
  last_.timestamp = cell.timestamp;
  last_.type = cell.type;
}

// Up to the end of the qualifier. Rows of different lengths share no more than a byte of that length.
size_t BlockBuilder::shared_with_last(const Cell& cell) const {
  if (empty()) return 0;
  if (cell.row.size() != last_.row.size()) return cell.row.size() >> 8 == last_.row.size() >> 8 ? 1 : 0;
  if (cell.row != last_.row) return kRowLengthSize + common_prefix_length(cell.row, last_.row);
  return kRowLengthSize + cell.row.size() + 1 + cell.family.size() +
         common_prefix_length(cell.qualifier, last_.qualifier);
}

char* BlockBuilder::add_value(char* out, const Cell& cell) {
  parts_.values += length(cell.value);
  return wire::bytes(out, cell.value);
}

char* BlockBuilder::add_plain(char* out, const Cell& cell) {
  parts_.key += length(cell.row);
  parts_.names += length(cell.family) + length(cell.qualifier);
  out = wire::fixed<4>(wire::fixed<4>(out, cell.key_size()), cell.value.size());
  return add_value(write_key(out, cell), cell);
}

char* BlockBuilder::add_prefix(char* out, const Cell& cell) {
  size_t shared = shared_with_last(cell);
  if (!empty() && cell.row == last_.row && cell.qualifier == last_.qualifier) {
    shared += common_timestamp_bytes(cell, last_);
    if (cell.timestamp == last_.timestamp && cell.type == last_.type) ++shared;
  }
  const size_t family_at = kRowLengthSize + cell.row.size() + 1;
  parts_.key += unshared(cell.row, kRowLengthSize, shared);
  parts_.names += unshared(cell.family, family_at, shared) +
                  unshared(cell.qualifier, family_at + cell.family.size(), shared);
  const size_t rest = cell.key_size() - shared;
  out = wire::varint(wire::varint(wire::varint(out, rest), cell.value.size()), shared);
  write_key(out, cell);
  std::memmove(out, out + shared, rest);
  return add_value(out + rest, cell);
}

char* BlockBuilder::add_unshared_names(char* out, const Cell& cell) {
  const size_t shared = shared_with_last(cell);
  out = wire::varint(out, shared);
  if (shared == 0) out = wire::fixed<1>(out, cell.row.size() >> 8);
  if (shared <= 1) out = wire::fixed<1>(out, cell.row.size());
  const int64_t row = unshared(cell.row, kRowLengthSize, shared);
  const int64_t qualifier =
      unshared(cell.qualifier, kRowLengthSize + cell.row.size() + 1 + cell.family.size(), shared);
  parts_.key += row;
  parts_.names += qualifier;
  out = wire::bytes(out, cell.row.substr(cell.row.size() - row));
  return wire::bytes(out, cell.qualifier.substr(cell.qualifier.size() - qualifier));
}

char* BlockBuilder::add_diff(char* out, const Cell& cell) {
  const bool first = empty();
  if (first) {
    parts_.names += length(cell.family);
    out = wire::bytes(wire::fixed<1>(out, cell.family.size()), cell.family);
  }
  const bool same_key_size = !first && cell.key_size() == last_.key_size();
  const bool same_value_size = !first && cell.value.size() == last_.value.size();
  const bool same_type = !first && cell.type == last_.type;
  const auto step = static_cast<int64_t>(static_cast<uint64_t>(last_.timestamp) - cell.timestamp);
  const bool as_step =
      !first && wire::bytes_to_fit(magnitude(step)) < wire::bytes_to_fit(magnitude(cell.timestamp));
  const int64_t time = as_step ? step : cell.timestamp;
  const size_t time_size = wire::bytes_to_fit(magnitude(time));

  out = wire::fixed<1>(out, (same_key_size ? 1 : 0) | (same_value_size ? 2 : 0) | (same_type ? 4 : 0) |
                                (as_step ? 8 : 0) | (time_size - 1) << 4 | (time < 0 ? 0x80 : 0));
  if (!same_key_size) out = wire::varint(out, cell.key_size());
  if (!same_value_size) out = wire::varint(out, cell.value.size());
  out = add_unshared_names(out, cell);
  for (size_t i = 0; i < time_size; ++i) out = wire::fixed<1>(out, magnitude(time) >> (8 * i));
  if (!same_type) out = wire::fixed<1>(out, static_cast<uint8_t>(cell.type));
  return add_value(out, cell);
}

char* BlockBuilder::add_fast_diff(char* out, const Cell& cell) {
  if (empty()) return add_prefix(wire::fixed<1>(out, 0), cell);
  const bool same_key_size = cell.key_size() == last_.key_size();
  const bool same_value_size = cell.value.size() == last_.value.size();
  const bool same_type = cell.type == last_.type;
  const bool same_value = cell.value == last_.value;
  const size_t same_time_bytes = std::min<size_t>(7, common_timestamp_bytes(cell, last_));

  out = wire::fixed<1>(out, same_time_bytes | (same_key_size ? 8 : 0) | (same_value_size ? 0x10 : 0) |
                                (same_type ? 0x20 : 0) | (same_value ? 0x40 : 0));
  if (!same_key_size) out = wire::varint(out, cell.key_size());
  if (!same_value_size) out = wire::varint(out, cell.value.size());
  out = add_unshared_names(out, cell);
  out = wire::fixed<8>(out, static_cast<uint64_t>(cell.timestamp) << (8 * same_time_bytes)) - same_time_bytes;
  if (!same_type) out = wire::fixed<1>(out, static_cast<uint8_t>(cell.type));
  return same_value ? out : add_value(out, cell);
}

std::string_view BlockBuilder::finish() {
  constexpr std::array<uint16_t, 5> kIds{0, 2, 3, 4, 7};
  reserve(row_offsets_.size() + 8);
  char* start = buffer_.data() + kHeader;
  char* end = buffer_.data() + size_;
  if (encoding_ == BlockEncoding::row_index_v1) {
    end = wire::bytes(wire::fixed<4>(end, row_offsets_.size() / 4), row_offsets_);
    end = wire::fixed<4>(end, plain_size_);
  } else if (encoding_ != BlockEncoding::none) {
    wire::fixed<4>(start -= 4, plain_size_);
  }
  if (encoding_ != BlockEncoding::none) wire::fixed<2>(start -= 2, kIds[static_cast<size_t>(encoding_)]);
  size_ = kHeader;
  plain_size_ = 0;
  row_offsets_.clear();
  return {start, end};
}

}  // namespace hbplan
