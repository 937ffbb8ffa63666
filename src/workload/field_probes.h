// Evenly spaced records of one field, in order of arrival: the evidence for how the field moves.
#pragma once

#include <span>
#include <vector>

#include "key/records.h"
#include "spec/table.h"

namespace hbplan {

struct FieldProbes {
  // `order` lists the records in order of arrival. Those with no value in the field are left out.
  FieldProbes(const Table& table, FieldId id, const Records& all, std::span<const uint32_t> order);

  [[nodiscard]] std::string_view text(uint32_t record) const { return column.text[record]; }
  // Also of a string of digits; 0 for other text.
  [[nodiscard]] double number(uint32_t record) const;
  [[nodiscard]] bool less(uint32_t a, uint32_t b) const;
  // Whether the value of `records[i]` differs from the one before it, and how often that is so.
  [[nodiscard]] bool changes_at(size_t i) const { return text(records[i]) != text(records[i - 1]); }
  [[nodiscard]] size_t changes() const;

  const Field& field;
  const Column& column;
  bool is_arrival;                    // The field is `workload.time`.
  std::span<const int64_t> arrivals;  // By record; none without `workload.time`.
  std::vector<uint32_t> records;
};

}  // namespace hbplan
