// The values of one field of a generated workload. Each has a number: first one is drawn, then it is spelt.
#pragma once

#include <string>

#include "base/random.h"
#include "spec/table.h"

namespace hbplan {

class GeneratedField {
 public:
  // The table must outlive it.
  GeneratedField(const Table& table, FieldId id, uint64_t records, uint64_t seed);

  [[nodiscard]] uint64_t draw(uint64_t record, Random& random) const;
  // Appends the value as a sample would spell it. A time that rises is the record's `arrival`.
  void spell(uint64_t number, int64_t arrival, std::string& out) const;
  [[nodiscard]] size_t typical_size() const { return (shortest_ + longest_) / 2 + 1; }

 private:
  void fit_to_key(const RowKey& key, FieldId id);
  [[nodiscard]] int64_t integer(uint64_t number) const;
  void spell_time(int64_t time, std::string& out) const;
  void spell_string(uint64_t number, std::string& out) const;

  const Field& field_;
  FieldDistribution distribution_;
  uint64_t records_;
  uint64_t salt_;
  bool is_arrival_;
  bool in_order_;  // Higher numbers spell higher values.
  uint64_t count_ = 0;
  int64_t least_ = 0;
  int64_t most_ = 0;
  size_t shortest_ = 0;
  size_t longest_ = 0;
};

// When a generated workload starts, unless its time field has a `min`: 2026-01-01.
inline constexpr int64_t kGeneratedStart = 1'767'225'600'000;

}  // namespace hbplan
