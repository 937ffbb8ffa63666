#include "sim/live_rows.h"

#include <algorithm>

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

LiveRows::LiveRows(const Table& table, const Excerpt& excerpt) : families_(table.families.size()) {
  std::vector<RetentionRules> rules;
  for (const Family& family : table.families) rules.emplace_back(retention_rules(family)).ttl_ms = 0;
  const std::vector<Sorted> sorted = by_key(excerpt.entries());
  Arena names;
  std::vector<Cell> written, cells;
  std::vector<bool> visible;
  for (size_t first = 0, end = 0; first < sorted.size(); first = end) {
    const ByteView key = sorted[first].entry->key;
    names.clear();
    written.clear();
    for (; end < sorted.size() && sorted[end].entry->key == key; ++end) {
      const size_t before = written.size();
      excerpt.append_cells(*sorted[end].entry, names, written);
      for (Cell& cell : std::span(written).subspan(before)) cell.sequence = static_cast<int64_t>(end - first);
    }
    visible.assign(end - first, false);
    for (size_t family = 0; family < families_; ++family) {
      cells.clear();
      std::ranges::copy_if(written, std::back_inserter(cells), [&](const Cell& cell) {
        return cell.family.data() == table.families[family].name.data();
      });
      if (end - first > 1 || written[0].type != CellType::put) {
        std::ranges::sort(cells, sorts_before);
        retain(cells, rules[family], {});
      }
      size_t bytes = 0;
      for (const Cell& cell : cells) {
        bytes += cell.serialized_size() + 1;
        visible[cell.sequence] = true;
      }
      bytes_.push_back(static_cast<float>(bytes));
    }
    for (size_t i = first; i < end; ++i) {
      if (visible[i - first]) writes_.push_back(sorted[i].entry);
    }
    if (writes_.size() > first_write_.back()) {
      keys_.push_back(key);
      first_write_.push_back(static_cast<uint32_t>(writes_.size()));
    }
    bytes_.resize(keys_.size() * families_);
  }
}

size_t LiveRows::seek(ByteView key) const { return std::ranges::lower_bound(keys_, key) - keys_.begin(); }

}  // namespace hbplan
