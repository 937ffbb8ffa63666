#include "workload/trace.h"

namespace hbplan {

void check_operations(const Table& table, const Records& records, BadValues& bad) {
  const FieldId field = *table.workload.operation;
  for (size_t i = 0; i < records.size; ++i) {
    const std::string_view text = records.columns[field].text[i];
    if (from_name<Operation>(text)) continue;
    bad.push_back(
        {i, field,
         fmt::format("`{}` is `{}`, which is not an operation", table.fields[field].name, abbreviate(text)),
         "write put, delete, get or scan"});
  }
}

std::vector<TracedRead> take_reads(const Table& table, Records& records, std::vector<ByteView>& keys) {
  std::vector<TracedRead> reads;
  std::vector<size_t> places;
  for (size_t i = 0; i < records.size; ++i) {
    const Operation operation = *from_name<Operation>(records.columns[*table.workload.operation].text[i]);
    if (operation == Operation::put || operation == Operation::remove) continue;
    const int64_t time = table.workload.time ? records.columns[*table.workload.time].number[i] : 0;
    reads.push_back({keys[i], operation, time, i - places.size()});
    places.push_back(i);
  }
  records.erase(places);
  erase_at(keys, places);
  return reads;
}

}  // namespace hbplan
