#include "workload/field_probes.h"

namespace hbplan {

FieldProbes::FieldProbes(const Table& table, FieldId id, const Records& all, std::span<const uint32_t> order)
    : field(table.fields[id]), column(all.columns[id]), is_arrival(table.workload.time == id) {
  constexpr size_t kMostProbes = 10'000;
  if (table.workload.time) arrivals = all.columns[*table.workload.time].number;
  for (size_t i = 0; i < order.size(); i += order.size() / kMostProbes + 1) {
    if (!text(order[i]).empty()) records.push_back(order[i]);
  }
}

double FieldProbes::number(uint32_t record) const {
  return static_cast<double>(field.is_number() ? column.number[record]
                                               : parse_integer(text(record)).value_or(0));
}

bool FieldProbes::less(uint32_t a, uint32_t b) const {
  return field.is_number() ? column.number[a] < column.number[b] : text(a) < text(b);
}

size_t FieldProbes::changes() const {
  size_t count = 0;
  for (size_t i = 1; i < records.size(); ++i) count += changes_at(i) ? 1 : 0;
  return count;
}

}  // namespace hbplan
