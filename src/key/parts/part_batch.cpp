#include "key/parts/part_batch.h"

namespace hbplan {

void join_columns(std::span<const ByteView* const> columns, size_t size, ByteView separator, Arena& arena,
                  std::vector<ByteView>& out) {
  size_t total = size * columns.size() * separator.size();
  for (const ByteView* column : columns) {
    for (size_t i = 0; i < size; ++i) total += column[i].size();
  }
  char* at = arena.allocate(total);
  out.resize(size);
  ByteView* const results = out.data();
  const auto join_with = [&](const auto& put_separator) {
    for (size_t i = 0; i < size; ++i) {
      char* const start = at;
      for (const ByteView* column : columns) at = put_separator(copy_ahead(column[i], at));
      at -= separator.size();
      results[i] = {start, at};
    }
  };
  if (separator.size() > 1) return join_with([&](char* end) { return copy_ahead(separator, end); });
  join_with([byte = separator.empty() ? '\0' : separator[0], length = separator.size()](char* end) {
    *end = byte;
    return end + length;
  });
}

std::span<const ByteView> PartBatch::joined_texts(const std::vector<FieldId>& ids) const {
  if (ids.size() == 1) return {records.columns[ids[0]].text.data(), records.size};
  std::vector<const ByteView*> columns;
  for (const FieldId id : ids) columns.push_back(records.columns[id].text.data());
  join_columns(columns, records.size, separator, arena, memory.joined);
  return memory.joined;
}

}  // namespace hbplan
