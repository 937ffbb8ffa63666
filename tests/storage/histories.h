// Histories of one-cell writes, for tests of the models that replay them.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "base/random.h"
#include "base/text.h"
#include "storage/life.h"

namespace hbplan::testing {

inline std::string hashed_row(size_t i) { return fmt::format("{:016x}", mix_bits(i + 1)); }
inline std::string rising_row(size_t i) { return fmt::format("{:016}", i); }

// With a row of 16 bytes, a cell takes 1,000 bytes serialized and 1,072 of heap.
class Writes {
 public:
  Writes(size_t count, int64_t every_ms, double weight, const std::function<std::string(size_t)>& row_of) {
    history.weight = weight;
    for (size_t i = 0; i < count; ++i) add(row_of(i), static_cast<int64_t>(i) * every_ms);
  }

  void add(std::string row, int64_t time, std::string_view family = "f", CellType type = CellType::put) {
    const bool put = type == CellType::put;
    cells_.push_back({rows_.emplace_back(std::move(row)), family, put ? "q" : "", 0, type,
                      put ? std::string_view(value_) : ""});
    history.writes.push_back({cells_.back().row, time, {&cells_.back(), 1}});
  }

  History history;

 private:
  std::string value_ = std::string(962, 'v');
  std::deque<std::string> rows_;
  std::deque<Cell> cells_;
};

// Even in hashed_row()'s keys.
inline TableModel table_of(size_t regions) {
  TableModel table{.name = "t", .families = {{"f"}}};
  for (size_t i = 1; i < regions; ++i) table.splits.push_back(fmt::format("{:04x}", i * 65536 / regions));
  return table;
}

}  // namespace hbplan::testing
