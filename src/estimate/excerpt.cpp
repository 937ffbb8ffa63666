#include "estimate/excerpt.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/random.h"
#include "base/units.h"
#include "estimate/writer.h"
#include "workload/kept_records.h"

namespace hbplan {
namespace {

constexpr size_t kMostBytes = 96 * kMiB;
constexpr size_t kWritesOfHeavyUnit = 256;

double as_draw(uint64_t hash) { return static_cast<double>(hash >> 11) * 0x1p-53; }

// The fields of the busiest scan with a limit, if the key holds them, so that a group is made of whole rows.
std::vector<FieldId> group_fields(const Table& table) {
  const Query* busiest = nullptr;
  for (const Query& query : table.queries) {
    const auto is_held = [&](FieldId field) { return table.row_key.holds(field); };
    if (!query.limit || query.equals.empty() || !std::ranges::all_of(query.equals, is_held)) continue;
    if (busiest == nullptr || query.per_second > busiest->per_second) busiest = &query;
  }
  return busiest != nullptr ? busiest->equals : std::vector<FieldId>{};
}

}  // namespace

Excerpt::Excerpt(const Table& table, uint64_t seed, size_t capacity)
    : table_(table), layout_(table), seed_(mix_bits(seed)), capacity_(capacity), group_(group_fields(table)) {
  records_.clear(table.fields.size());
  fields_.resize(table.fields.size());
  std::iota(fields_.begin(), fields_.end(), 0);
}

bool Excerpt::is_nearly_full() const {
  return entries_.size() > capacity_ / 10 * 9 || bytes_ > kMostBytes / 2;
}

// Gives the entry the draw of its largest unit that is not heavy.
void Excerpt::redraw(Entry& entry, const Records& records, size_t record, uint64_t number) const {
  const auto settles_on = [&](Unit unit, uint64_t hash) {
    entry.unit = unit;
    entry.draw = as_draw(hash);
    return !std::ranges::binary_search(heavy_, entry.draw);
  };
  if (!group_.empty() && settles_on(Unit::group, fingerprint(records, record, group_, ~seed_))) return;
  if (!settles_on(Unit::row, fingerprint(entry.key, seed_)))
    settles_on(Unit::write, mix_bits(seed_ + number));
}

void Excerpt::add(const Batch& batch) {
  const std::optional<FieldId> time = table_.workload.time;
  if (writes_ == 0) records_per_round_ = hbplan::records_per_round(table_, batch);
  for (size_t i = 0; i < batch.keys.size(); ++i, ++writes_) {
    Entry entry{batch.keys[i], time ? batch.records.columns[*time].number[i] : writes_};
    redraw(entry, batch.records, i, writes_);
    if (entry.draw >= share_) continue;
    keep(entry, batch.records, i);
    if (entries_.size() > capacity_ || (bytes_ > kMostBytes && entries_.size() > 16)) thin_out();
  }
}

void Excerpt::keep(Entry entry, const Records& from, size_t record) {
  entry.key = records_.arena.copy(entry.key);
  entry.record = static_cast<uint32_t>(records_.size);
  entries_.push_back(entry);
  bytes_ += entry.key.size() + copy_record(from, record, fields_, records_);
}

// Counting the draws in a small table finds the few entries that need sorting.
void Excerpt::find_heavy(Unit unit) {
  constexpr size_t kSlots = 1 << 15;
  const size_t most = std::min(kWritesOfHeavyUnit, entries_.size() / 8 + 1);
  const auto slot = [&](const Entry& entry) {
    return std::min(static_cast<size_t>(entry.draw / share_ * kSlots), kSlots);
  };
  std::vector<uint32_t> counts(kSlots + 1);
  for (const Entry& entry : entries_) counts[slot(entry)] += entry.unit == unit ? 1 : 0;
  std::vector<Entry*> suspects;
  for (Entry& entry : entries_) {
    if (entry.unit == unit && counts[slot(entry)] > most) suspects.push_back(&entry);
  }
  std::ranges::sort(suspects, {}, &Entry::draw);
  for (size_t first = 0, end = 0; first < suspects.size(); first = end) {
    const double draw = suspects[first]->draw;
    while (end < suspects.size() && suspects[end]->draw == draw) ++end;
    if (end - first <= most) continue;
    heavy_.insert(std::ranges::lower_bound(heavy_, draw), draw);
    for (Entry* entry : std::span(suspects).subspan(first, end - first)) {
      redraw(*entry, records_, entry->record, mix_bits(writes_) + entry->record);
    }
  }
}

void Excerpt::thin_out() {
  find_heavy(Unit::group);
  find_heavy(Unit::row);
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
  // Where nothing was left out there is no need for groups, which make a coarser model of the table's life.
  if (share_ == 1) {
    if (!std::exchange(group_, {}).empty()) {
      for (Entry& entry : entries_) redraw(entry, records_, entry.record, entry.record);
    }
    find_heavy(Unit::row);
  }
  if (!std::ranges::is_sorted(entries_, {}, &Entry::arrival))
    std::ranges::stable_sort(entries_, {}, &Entry::arrival);
}

void Excerpt::append_cells(const Entry& entry, Arena& names, std::vector<Cell>& cells) const {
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
    const ByteView value = slot.value(records_, entry.record);
    if (value.empty()) continue;
    Cell& added = cells.emplace_back(cell);
    added.family = table_.families[slot.family].name;
    added.qualifier = layout_.qualifier(slot, records_, entry.record, names);
    added.value = value;
  }
  if (cells.size() == before) cells.push_back(cell);
}

}  // namespace hbplan
