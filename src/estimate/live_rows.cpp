#include "estimate/live_rows.h"

#include <algorithm>

#include "estimate/writer.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

struct Sorted {
  uint64_t word;
  const Excerpt::Entry* entry;
};

// By key, and then by arrival.
std::vector<Sorted> by_key(const std::vector<Excerpt::Entry>& entries) {
  size_t shared = entries.empty() ? 0 : entries[0].key.size();
  for (const Excerpt::Entry& entry : entries)
    shared = common_prefix_length(entries[0].key.substr(0, shared), entry.key);
  std::vector<Sorted> sorted;
  for (const Excerpt::Entry& entry : entries)
    sorted.push_back({leading_word(entry.key.substr(shared)), &entry});
  std::ranges::sort(sorted, [](const Sorted& a, const Sorted& b) {
    if (a.word != b.word) return a.word < b.word;
    const int order = a.entry->key.compare(b.entry->key);
    return order != 0 ? order < 0 : a.entry < b.entry;
  });
  return sorted;
}

}  // namespace

LiveRows::LiveRows(const Table& table, const Excerpt& excerpt) : table_(table), excerpt_(excerpt) {
  for (const Family& family : table.families) rules_.emplace_back(retention_rules(family)).ttl_ms = 0;
  const std::vector<Sorted> sorted = by_key(excerpt.entries());
  Arena names;
  std::vector<const Excerpt::Entry*> writes;
  std::vector<Cell> written, cells;
  std::vector<bool> visible;
  for (size_t first = 0; first < sorted.size(); first += writes.size()) {
    const ByteView key = sorted[first].entry->key;
    writes.clear();
    while (first + writes.size() < sorted.size() && sorted[first + writes.size()].entry->key == key)
      writes.push_back(sorted[first + writes.size()].entry);
    names.clear();
    write(writes, names, written);
    visible.assign(writes.size(), false);
    for (size_t family = 0; family < rules_.size(); ++family) {
      keep_visible(written, family, cells);
      size_t bytes = 0;
      for (const Cell& cell : cells) {
        bytes += cell.serialized_size();
        visible[cell.sequence] = true;
      }
      bytes_.push_back(static_cast<float>(bytes));
    }
    for (size_t i = 0; i < writes.size(); ++i) {
      if (visible[i]) writes_.push_back(writes[i]);
    }
    if (writes_.size() > first_write_.back()) {
      keys_.push_back(key);
      first_write_.push_back(static_cast<uint32_t>(writes_.size()));
    }
    bytes_.resize(keys_.size() * rules_.size());
  }
}

// Each cell's sequence id is the place of its write.
void LiveRows::write(std::span<const Excerpt::Entry* const> writes, Arena& names,
                     std::vector<Cell>& cells) const {
  cells.clear();
  for (size_t place = 0; place < writes.size(); ++place) {
    const size_t before = cells.size();
    excerpt_.append_cells(*writes[place], names, cells);
    for (Cell& cell : std::span(cells).subspan(before)) {
      cell.sequence = static_cast<int64_t>(place);
      // The server's own timestamps follow the order of arrival, however coarse the sample's times are.
      cell.timestamp = table_.workload.timestamp ? timestamp_of(*writes[place]) : cell.sequence;
    }
  }
}

int64_t LiveRows::timestamp_of(const Excerpt::Entry& write) const {
  return cell_timestamp(table_, excerpt_.records(), write.record, write.arrival);
}

void LiveRows::keep_visible(std::span<const Cell> written, size_t family, std::vector<Cell>& cells) const {
  cells.clear();
  std::ranges::copy_if(written, std::back_inserter(cells), [&](const Cell& cell) {
    return cell.family.data() == table_.families[family].name.data();
  });
  if (written.back().sequence == 0 && written[0].type == CellType::put) return;
  std::ranges::sort(cells, sorts_before);
  retain(cells, rules_[family], {});
}

void LiveRows::cells(size_t row, size_t family, Arena& names, std::vector<Cell>& cells) const {
  std::vector<Cell> written;
  write(writes(row), names, written);
  keep_visible(written, family, cells);
  for (Cell& cell : cells) {
    const Excerpt::Entry& write = *writes(row)[cell.sequence];
    cell.timestamp = timestamp_of(write);
    cell.sequence = write.record;
  }
}

size_t LiveRows::seek(ByteView key) const { return std::ranges::lower_bound(keys_, key) - keys_.begin(); }

}  // namespace hbplan
