#include "workload/cell_layout.h"

#include <algorithm>

#include "key/part_traits.h"
#include "workload/trace.h"

namespace hbplan {
namespace {

constexpr double kUsualKeyBytes = 32;

}  // namespace

CellLayout::CellLayout(const Table& table) : table_(table) {
  for (size_t index = 0; index < table.families.size(); ++index) {
    const Family& family = table.families[index];
    for (const FieldId field : family.columns)
      slots_.push_back({index, field, qualifier_name(family, table.fields[field].name)});
    // A family with a qualifier and no columns stores just the qualifier's value.
    if (family.qualifier && family.columns.empty()) slots_.push_back({index, *family.qualifier, ""});
  }
  std::sort(slots_.begin(), slots_.end(), [](const Slot& a, const Slot& b) {
    return std::tie(a.family, a.name) < std::tie(b.family, b.name);
  });
}

ByteView CellLayout::qualifier(const Slot& slot, const Records& records, size_t record, Arena& names) const {
  const std::optional<FieldId> field = table_.families[slot.family].qualifier;
  return field ? names.copy(std::string(records.columns[*field].text[record]) + slot.name) : slot.name;
}

double CellLayout::bytes_around_cells(double key_bytes) const {
  return static_cast<double>(std::max<size_t>(slots_.size(), 1)) * (kCellOverhead + key_bytes);
}

void CellLayout::measure(const Records& records, std::span<const ByteView> keys,
                         std::vector<uint32_t>& bytes) const {
  const size_t size = keys.size();
  bytes.assign(size, 0);
  for (const Slot& slot : slots_) {
    const Family& family = table_.families[slot.family];
    const size_t fixed = kCellOverhead + family.name.size() + slot.name.size();
    const std::string_view* const values = records.columns[slot.field].text.data();
    const std::string_view* const names =
        family.qualifier ? records.columns[*family.qualifier].text.data() : nullptr;
    for (size_t i = 0; i < size; ++i) {
      const size_t cell =
          fixed + keys[i].size() + values[i].size() + (names != nullptr ? names[i].size() : 0);
      bytes[i] += values[i].empty() ? 0 : static_cast<uint32_t>(cell);
    }
  }
  const size_t empty_cell = kCellOverhead + table_.families[0].name.size();
  for (size_t i = 0; i < size; ++i) {
    if (bytes[i] == 0) bytes[i] = static_cast<uint32_t>(empty_cell + keys[i].size());
    if (!is_delete(table_, records, i)) continue;
    bytes[i] = 0;  // A marker in each family.
    for (const Family& family : table_.families)
      bytes[i] += static_cast<uint32_t>(kCellOverhead + family.name.size() + keys[i].size());
  }
}

CellLayout::Estimate CellLayout::estimate() const {
  Estimate estimate{static_cast<double>(std::max<size_t>(slots_.size(), 1)),
                    table_.has_key() ? static_cast<double>(width_of(table_.row_key, table_.fields).typical)
                                     : kUsualKeyBytes,
                    0, 0};
  size_t names = slots_.empty() && !table_.families.empty() ? table_.families[0].name.size() : 0, values = 0;
  for (const Slot& slot : slots_) {
    const Family& family = table_.families[slot.family];
    names += family.name.size() + slot.name.size() +
             (family.qualifier ? table_.fields[*family.qualifier].typical_text() : 0);
    values += table_.fields[slot.field].typical_text();
  }
  estimate.value_bytes = static_cast<double>(table_.workload.row_bytes.value_or(values));
  estimate.bytes = bytes_around_cells(estimate.key_bytes) + static_cast<double>(names) + estimate.value_bytes;
  return estimate;
}

}  // namespace hbplan
