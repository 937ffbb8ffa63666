// A file is its data blocks, leaf index blocks and bloom chunks; then the root index, an empty meta index,
// the file info and each filter's metadata, all of them blocks; then a trailer.
#include "storage/hfile.h"

#include <limits>

#include "key/bytes.h"
#include "storage/wire.h"

namespace hbplan {
namespace {

constexpr int64_t kTrailerSize = 4096;
constexpr size_t kLeafSize = size_t{128} << 10;

std::string key_of(const Cell& cell) {
  std::string key(cell.key_size(), '\0');
  write_key(key.data(), cell);
  return key;
}

// A cell that sorts before all real ones with these names.
Cell first_on(std::string_view row, std::string_view family = {}, std::string_view qualifier = {}) {
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): HBase's type Maximum, never stored.
  return {row, family, qualifier, std::numeric_limits<int64_t>::max(), static_cast<CellType>(255)};
}

// A short text above `left` and not above `right`.
std::string text_between(std::string_view left, std::string_view right) {
  const size_t shared = common_prefix_length(left, right);
  std::string between(left.substr(0, shared));
  return between + (shared == left.size() ? '\0' : static_cast<char>(left[shared] + 1));
}

}  // namespace

HFileSizer::HFileSizer(const HFileOptions& options)
    : options_(options),
      block_(options.encoding),
      bloom_{BloomChunk(options.bloom, options.codec != Codec::none)},
      deleted_rows_{BloomChunk(Bloom::row, options.codec != Codec::none)} {}

void HFileSizer::add(const Cell& cell) {
  const Cell& last = block_.last();
  const bool new_row = size_.cells == 0 || cell.row != last.row;
  if (block_.fill() >= options_.block_size && (new_row || cell.qualifier != last.qualifier ||
                                               cell.timestamp != last.timestamp || cell.type != last.type)) {
    end_data_block();
  }
  if (block_.empty()) start_data_block(cell);
  add_to_bloom(cell, new_row);
  block_.add(cell);
  if (cell.serialized_size() > largest_size_) {
    largest_size_ = cell.serialized_size();
    largest_key_ = key_of(cell);
  }
  size_.cell_bytes += static_cast<int64_t>(cell.serialized_size());
  ++size_.cells;
  size_.rows += new_row ? 1 : 0;
}

int64_t HFileSizer::write_block(std::string_view payload) {
  const auto size = static_cast<int64_t>(block_size_on_disk(options_.codec, payload));
  size_.bytes += size;
  plain_bytes_ += static_cast<int64_t>(block_size_on_disk(Codec::none, payload));
  return size;
}

void HFileSizer::start_data_block(const Cell& first) {
  const Cell& last = block_.last();
  std::string between;
  Cell key = first;
  if (size_.cells > 0 && last.row != first.row) {
    between = text_between(last.row, first.row);
    key = first_on(between);
  } else if (size_.cells > 0 && last.qualifier != first.qualifier) {
    between = text_between(last.qualifier, first.qualifier);
    key = first_on(first.row, first.family, between);
  }
  size_.block_rows.emplace_back(key.row);
  leaf_.push_back({key_of(key)});
}

void HFileSizer::end_data_block() {
  IndexEntry& entry = leaf_.back();
  entry.offset = size_.bytes;
  entry.size = write_block(block_.finish());
  size_.data_bytes += entry.size;
  leaf_size_ += 16 + entry.key.size();
  if (8 + leaf_size_ >= kLeafSize) end_leaf();
}

// The count, each entry's place and the end of the last (4 each); then the entries.
void HFileSizer::end_leaf() {
  std::string payload;
  std::string entries;
  wire::append(payload, wire::fixed<4>, leaf_.size());
  for (const IndexEntry& entry : leaf_) {
    wire::append(payload, wire::fixed<4>, entries.size());
    wire::append(entries, wire::fixed<8>, entry.offset);
    wire::append(entries, wire::fixed<4>, entry.size);
    entries += entry.key;
  }
  wire::append(payload, wire::fixed<4>, entries.size());
  root_.push_back({leaf_.front().key, size_.bytes, write_block(payload + entries)});
  leaf_.clear();
  leaf_size_ = 0;
}

std::string HFileSizer::root_payload(const Index& index) {
  std::string payload;
  for (const IndexEntry& entry : index) {
    wire::append(payload, wire::fixed<8>, entry.offset);
    wire::append(payload, wire::fixed<4>, entry.size);
    wire::append(payload, wire::vlong, entry.key.size());
    payload += entry.key;
  }
  return payload;
}

void HFileSizer::add_to_bloom(const Cell& cell, bool new_row) {
  if (options_.bloom == Bloom::row && new_row) {
    add_to_filter(bloom_, cell.row);
  } else if (options_.bloom == Bloom::rowcol && (new_row || cell.qualifier != block_.last().qualifier)) {
    const Cell key = first_on(cell.row, {}, cell.qualifier);
    bloom_key_.resize(key.key_size());
    write_key(bloom_key_.data(), key);
    add_to_filter(bloom_, bloom_key_);
  } else if (options_.bloom == Bloom::rowprefix && new_row) {
    const std::string_view prefix = cell.row.substr(0, options_.bloom_prefix_length);
    if (size_.cells == 0 || prefix != bloom_.last_key) add_to_filter(bloom_, prefix);
  }
  const bool deletes_family =
      cell.type == CellType::delete_family || cell.type == CellType::delete_family_version;
  if (deletes_family && options_.bloom != Bloom::rowcol && cell.row != deleted_rows_.last_key) {
    add_to_filter(deleted_rows_, cell.row);
  }
}

void HFileSizer::add_to_filter(Filter& filter, std::string_view key) {
  if (filter.chunk.empty()) filter.chunks.push_back({std::string(key)});
  filter.chunk.add(key);
  filter.last_key = key;
  if (filter.chunk.full()) end_chunk(filter);
}

void HFileSizer::end_chunk(Filter& filter) {
  if (filter.chunk.empty()) return;
  filter.chunks.back().offset = size_.bytes;
  filter.chunks.back().size = write_block(filter.chunk.finish());
}

// The file info that a compaction of one file writes. Its numbers are left blank, so the size can be off by
// some tens of bytes.
std::string HFileSizer::file_info() const {
  std::string info = "PBUF  ";
  const auto put = [&info](std::string_view name, std::string_view value) {
    wire::append(info, wire::fixed<2>, 0x0A00 + 4 + name.size() + value.size());
    wire::append(info, wire::fixed<2>, 0x0A00 + name.size());
    info += name;
    wire::append(info, wire::fixed<2>, 0x1200 + value.size());
    info += value;
  };
  constexpr std::pair<std::string_view, size_t> kNumbers[] = {{"COMPACTION_EVENT_KEY", 38},
                                                              {"DELETE_FAMILY_COUNT", 8},
                                                              {"EARLIEST_PUT_TS", 8},
                                                              {"HISTORICAL", 1},
                                                              {"KEY_VALUE_VERSION", 4},
                                                              {"MAJOR_COMPACTION_KEY", 1},
                                                              {"MAX_MEMSTORE_TS_KEY", 8},
                                                              {"MAX_SEQ_ID_KEY", 8},
                                                              {"TIMERANGE", 18},
                                                              {"hfile.AVG_KEY_LEN", 4},
                                                              {"hfile.AVG_VALUE_LEN", 4},
                                                              {"hfile.CREATE_TIME_TS", 8},
                                                              {"hfile.LEN_OF_BIGGEST_CELL", 8}};
  for (const auto& [name, size] : kNumbers) put(name, std::string(size, '\0'));
  if (options_.encoding != BlockEncoding::none) put("DATA_BLOCK_ENCODING", name_of(options_.encoding));
  if (!bloom_.chunks.empty()) {
    put("BLOOM_FILTER_TYPE", name_of(options_.bloom));
    put("LAST_BLOOM_KEY", bloom_.last_key);
  }
  if (size_.cells > 0) {
    put("hfile.KEY_OF_BIGGEST_CELL", largest_key_);
    put("hfile.LASTKEY", key_of(block_.last()));
  }
  return info;
}

HFileSize HFileSizer::finish() {
  if (!block_.empty()) end_data_block();
  const bool has_leaves = !root_.empty();
  if (has_leaves && !leaf_.empty()) end_leaf();
  end_chunk(bloom_);
  end_chunk(deleted_rows_);
  const int64_t growing = size_.bytes;
  constexpr size_t kMidKeyPointer = 16;
  write_block(has_leaves ? root_payload(root_) + std::string(kMidKeyPointer, '\0') : root_payload(leaf_));
  write_block("");
  write_block(file_info());
  for (const Filter* filter : {&bloom_, &deleted_rows_}) {
    constexpr size_t kFilterHeader = 41;
    if (!filter->chunks.empty()) write_block(std::string(kFilterHeader, '\0') + root_payload(filter->chunks));
  }
  size_.bytes += kTrailerSize;
  size_.fixed_bytes = size_.bytes - growing;
  size_.parts = block_.parts();
  size_.parts.overhead = plain_bytes_ + kTrailerSize - size_.parts.total();
  if (size_.cells > 0) {
    const std::string& middle = size_.block_rows[(size_.blocks() - (has_leaves ? 1 : 0)) / 2];
    if (middle != size_.block_rows.front() && middle != block_.last().row) size_.mid_row = middle;
  }
  return std::move(size_);
}

}  // namespace hbplan
