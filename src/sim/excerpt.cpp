#include "sim/excerpt.h"

#include <algorithm>
#include <utility>

#include "base/random.h"
#include "base/units.h"

namespace hbplan {
namespace {

constexpr size_t kMostBytes = 96 * kMiB;
constexpr size_t kWritesOfHeavyRow = 256;

double as_draw(uint64_t hash) { return static_cast<double>(hash >> 11) * 0x1p-53; }

}  // namespace

Excerpt::Excerpt(const Table& table, uint64_t seed, size_t capacity)
    : table_(table), layout_(table), seed_(mix_bits(seed)), capacity_(capacity) {
  records_.clear(table.fields.size());
}

// Not one of the key's own hashes, or the choice of rows could follow their regions.
uint64_t Excerpt::hash_of(ByteView key) const {
  uint64_t hash = seed_ + key.size();
  for (; key.size() > 8; key.remove_prefix(8)) hash = mix_bits(hash ^ leading_word(key));
  return mix_bits(hash ^ leading_word(key));
}

void Excerpt::add(const Batch& batch) {
  const std::optional<FieldId> time = table_.workload.time;
  for (size_t i = 0; i < batch.keys.size(); ++i, ++writes_) {
    const uint64_t hash = hash_of(batch.keys[i]);
    const bool is_heavy = std::ranges::binary_search(heavy_rows_, hash);
    const double draw = as_draw(is_heavy ? mix_bits(seed_ + writes_) : hash);
    if (draw >= share_) continue;
    keep({batch.keys[i], time ? batch.records.columns[*time].number[i] : writes_, draw, 0, is_heavy},
         batch.records, i);
    if (entries_.size() > capacity_ || (bytes_ > kMostBytes && entries_.size() > 16)) thin_out();
  }
}

void Excerpt::keep(Entry entry, const Records& from, size_t record) {
  entry.key = records_.arena.copy(entry.key);
  entry.record = static_cast<uint32_t>(records_.size++);
  entries_.push_back(entry);
  bytes_ += entry.key.size();
  for (FieldId id = 0; id < records_.columns.size(); ++id) {
    const Column& source = from.columns[id];
    Column& column = records_.columns[id];
    column.text.push_back(records_.arena.copy(source.text[record]));
    if (table_.fields[id].is_number()) column.number.push_back(source.number[record]);
    if (!source.microseconds.empty()) column.microseconds.push_back(source.microseconds[record]);
    bytes_ += source.text[record].size() + sizeof(std::string_view) + sizeof(int64_t);
  }
}

// The writes of one light row share a draw, so counting the draws in a small table finds the few to check.
void Excerpt::find_heavy_rows() {
  constexpr size_t kSlots = 1 << 15;
  const size_t most = std::min(kWritesOfHeavyRow, entries_.size() / 8 + 1);
  const auto slot = [this](const Entry& entry) {
    return static_cast<size_t>(entry.draw / share_ * (kSlots - 1));
  };
  std::vector<uint32_t> counts(kSlots);
  for (const Entry& entry : entries_) counts[slot(entry)] += entry.in_heavy_row ? 0 : 1;
  std::vector<Entry*> suspects;
  for (Entry& entry : entries_) {
    if (!entry.in_heavy_row && counts[slot(entry)] > most) suspects.push_back(&entry);
  }
  std::ranges::sort(suspects, {}, &Entry::draw);
  for (size_t first = 0, end = 0; first < suspects.size(); first = end) {
    while (end < suspects.size() && suspects[end]->draw == suspects[first]->draw) ++end;
    if (end - first <= most) continue;
    heavy_rows_.push_back(hash_of(suspects[first]->key));
    for (Entry* entry : std::span(suspects).subspan(first, end - first)) {
      entry->in_heavy_row = true;
      entry->draw = share_ * as_draw(mix_bits(mix_bits(seed_ + writes_) + entry->record));
    }
  }
  std::ranges::sort(heavy_rows_);
}

void Excerpt::thin_out() {
  find_heavy_rows();
  // Once the sample is known not to fit, a much smaller part serves as well and is quicker to keep up.
  if (share_ == 1) capacity_ /= 2;
  share_ /= share_ == 1 ? 4 : 2;
  const std::vector<Entry> entries = std::exchange(entries_, {});
  const Records records = std::exchange(records_, {});
  records_.clear(table_.fields.size());
  bytes_ = 0;
  for (const Entry& entry : entries) {
    if (entry.draw < share_) keep(entry, records, entry.record);
  }
}

void Excerpt::finish() {
  find_heavy_rows();
  if (!std::ranges::is_sorted(entries_, {}, &Entry::arrival))
    std::ranges::stable_sort(entries_, {}, &Entry::arrival);
}

void Excerpt::append_cells(const Entry& entry, Arena& names, std::vector<Cell>& cells) const {
  const auto text = [&](FieldId field) { return records_.columns[field].text[entry.record]; };
  Cell cell{.row = entry.key,
            .family = table_.families[0].name,
            .timestamp = entry.arrival,
            .sequence = entry.record};
  if (is_delete(table_, records_, entry.record)) {
    cell.type = CellType::delete_family;
    for (const Family& family : table_.families) cells.emplace_back(cell).family = family.name;
    return;
  }
  const size_t before = cells.size();
  for (const CellLayout::Slot& slot : layout_.slots()) {
    if (text(slot.field).empty()) continue;
    const Family& family = table_.families[slot.family];
    Cell& added = cells.emplace_back(cell);
    added.family = family.name;
    added.qualifier =
        family.qualifier ? names.copy(std::string(text(*family.qualifier)) + slot.name) : slot.name;
    added.value = text(slot.field);
  }
  if (cells.size() == before) cells.push_back(cell);
}

}  // namespace hbplan
