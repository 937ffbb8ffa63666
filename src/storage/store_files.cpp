#include "storage/store_files.h"

#include <algorithm>

namespace hbplan {
namespace {

using Kind = RetentionPass::Kind;

// The trailer, and about 700 bytes of file info and empty indexes.
constexpr double kEmptyFileSize = 4800;

double bytes_of(const Piece& piece) { return piece.bytes * piece.copies; }

// Calls `visit` with each run of pieces that share a row.
template <typename Visit>
void for_each_row(std::span<Piece> pieces, const std::vector<FamilyWrites::Entry>& entries, Visit visit) {
  for (size_t first = 0, end = 0; first < pieces.size(); first = end) {
    const uint32_t row = entries[pieces[first].entry].row;
    while (end < pieces.size() && entries[pieces[end].entry].row == row) ++end;
    visit(pieces.subspan(first, end - first));
  }
}

}  // namespace

FamilyWrites::FamilyWrites(const History& history, FamilyModel model, bool compressed_pointers)
    : model_(std::move(model)), entry_of_write_(history.writes.size()) {
  const auto ours = [this](const Cell& cell) { return cell.family == model_.name; };
  for (uint32_t number = 0; number < history.writes.size(); ++number) {
    const Write& write = history.writes[number];
    const auto first = std::ranges::find_if(write.cells, ours);
    Entry entry{number, 0, write.time, {first, std::find_if_not(first, write.cells.end(), ours)}};
    for (const Cell& cell : entry.cells) {
      entry.bytes += static_cast<double>(cell.serialized_size());
      entry.heap += static_cast<double>(cell.heap_size(compressed_pointers));
    }
    entry.is_one_row = write.is_one_row;
    if (!model_.has_wide_rows)
      entry.most_copies = write.rows * static_cast<double>(model_.retention.versions);
    if (!entry.cells.empty()) entries_.push_back(entry);
  }
  std::ranges::stable_sort(entries_, {}, [](const Entry& entry) { return entry.cells[0].row; });

  std::vector<Piece> all;
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (i > 0)
      entries_[i].row = entries_[i - 1].row + (row_of(all.back()) != entries_[i].cells[0].row ? 1 : 0);
    entry_of_write_[entries_[i].write] = &entries_[i];
    all.push_back(piece_of(entries_[i], 1));
  }
  for_each_row(all, entries_, [&](std::span<Piece> row) {
    retain_row(row, {.kind = Kind::read, .now = history.writes.front().time});
    const bool contested = std::ranges::any_of(row, [this](const Piece& piece) {
      return piece.bytes < static_cast<float>(entries_[piece.entry].bytes);
    });
    for (const Piece& piece : row) entries_[piece.entry].contested = contested;
  });
}

const FamilyWrites::Entry* FamilyWrites::entry_of(size_t write) const { return entry_of_write_[write]; }

Piece FamilyWrites::piece_of(const Entry& entry, double copies) const {
  return {static_cast<uint32_t>(&entry - entries_.data()), static_cast<float>(entry.bytes), copies};
}

// A row's pieces are in order of arrival, so a piece's place serves as the sequence id of its cells.
void FamilyWrites::retain_row(std::span<Piece> row, const RetentionPass& pass) {
  scratch_.clear();
  for (size_t place = 0; place < row.size(); ++place) {
    const Entry& entry = entries_[row[place].entry];
    for (Cell cell : entry.cells) {
      cell.timestamp = entry.time;
      cell.sequence = static_cast<int64_t>(place);
      cell.row = {};  // Quicker to sort.
      scratch_.push_back(cell);
    }
    row[place].bytes = 0;
  }
  std::ranges::sort(scratch_, sorts_before);
  retain(scratch_, model_.retention, pass);
  const size_t row_size = row_of(row.front()).size();
  for (const Cell& cell : scratch_)
    row[cell.sequence].bytes += static_cast<float>(cell.serialized_size() + row_size);
}

ModelFile FamilyWrites::write_file(std::vector<Piece> pieces, Kind kind, int64_t now) {
  const int64_t ttl = model_.retention.ttl_ms;
  for_each_row(pieces, entries_, [&](std::span<Piece> row) {
    double room = entries_[row.back().entry].most_copies;
    for (size_t i = row.size(); i-- > 0;) room -= row[i].copies = std::min(row[i].copies, room);
    const Entry& first = entries_[row.front().entry];
    const bool may_clash = first.contested && (row.size() > 1 || first.cells[0].type != CellType::put);
    if (may_clash || (ttl > 0 && first.time < now - ttl)) retain_row(row, {.kind = kind, .now = now});
  });
  std::erase_if(pieces, [](const Piece& piece) { return bytes_of(piece) == 0; });
  ModelFile file{.pieces = std::move(pieces), .written_at = now};
  measure(file);
  return file;
}

void FamilyWrites::measure(ModelFile& file) const {
  double bytes = 0;
  file.oldest = kEndOfTime;
  file.newest = -kEndOfTime;
  for (const Piece& piece : file.pieces) {
    bytes += bytes_of(piece);
    file.oldest = std::min(file.oldest, entries_[piece.entry].time);
    file.newest = std::max(file.newest, entries_[piece.entry].time);
  }
  file.bytes = kEmptyFileSize + bytes * model_.disk_ratio;
}

ModelFile FamilyWrites::merge(std::span<const ModelFile> files, Kind kind, int64_t now) {
  std::vector<Piece> merged;
  // The newest files are the smallest, so start with them.
  for (size_t i = files.size(); i-- > 0;) {
    std::vector<Piece> both;
    both.reserve(merged.size() + files[i].pieces.size());
    auto next = merged.begin();
    for (Piece piece : files[i].pieces) {
      while (next != merged.end() && next->entry < piece.entry) both.push_back(*next++);
      if (next != merged.end() && next->entry == piece.entry) piece.copies += (next++)->copies;
      both.push_back(piece);
    }
    both.insert(both.end(), next, merged.end());
    merged = std::move(both);
  }
  return write_file(std::move(merged), kind, now);
}

ModelFile FamilyWrites::cut(ModelFile& file, std::string_view row) const {
  const auto at =
      std::ranges::lower_bound(file.pieces, row, {}, [this](const Piece& p) { return row_of(p); });
  ModelFile upper{.pieces = {at, file.pieces.end()}, .written_at = file.written_at};
  file.pieces.erase(at, file.pieces.end());
  measure(file);
  measure(upper);
  return upper;
}

FamilyWrites::Middle FamilyWrites::middle_of(const ModelFile& file) const {
  double bytes = 0;
  for (const Piece& piece : file.pieces) bytes += bytes_of(piece);
  double before_middle = std::floor(std::ceil(bytes / model_.block_size) / 2) * model_.block_size;
  for (const Piece& piece : file.pieces) {
    before_middle -= bytes_of(piece);
    if (before_middle >= 0) continue;
    const std::string_view row = row_of(piece);
    const bool is_at_end = row == row_of(file.pieces.front()) || row == row_of(file.pieces.back());
    return {is_at_end ? "" : row, entries_[piece.entry].is_one_row};
  }
  return {};
}

}  // namespace hbplan
