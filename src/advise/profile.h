// What the advisor keeps from its one reading of a sample.
#pragma once

#include <bitset>
#include <limits>
#include <map>
#include <vector>

#include "workload/sample.h"

namespace hbplan {

struct FieldProfile {
  int64_t least = std::numeric_limits<int64_t>::max();  // Of a number.
  int64_t greatest = std::numeric_limits<int64_t>::min();
  size_t shortest = SIZE_MAX, longest = 0;
  double mean_bytes = 0;
  std::bitset<256> bytes;  // Those that a string holds.
};

// The records that agree in some fields.
struct Groups {
  int64_t count = 0;
  double usual = 0;           // The size of a record's group, as a mean over the records.
  int64_t largest = 0;        // Records.
  int64_t largest_bytes = 0;  // Of the values of the heaviest group.
};

class Profile {
 public:
  Profile(const Table& table, Sample& sample);

  [[nodiscard]] int64_t records() const { return records_; }
  // Made-up records collide as often as the generator's guesses make them.
  [[nodiscard]] bool is_generated() const { return is_generated_; }
  [[nodiscard]] const FieldProfile& field(FieldId id) const { return fields_[id]; }

  // Groups are counted exactly, over as many of the first records as a bound on memory allows.
  [[nodiscard]] int64_t counted() const { return std::ssize(value_bytes_); }
  const Groups& groups(std::vector<FieldId> fields);
  // Those that share the spec's own row key, and then also the `more` fields.
  [[nodiscard]] Groups own_rows(const std::vector<FieldId>& more) const;
  // How many records the spec's own key cannot encode.
  [[nodiscard]] int64_t keyless() const { return keyless_; }

  // Evenly spaced runs of records, or all if they are few, as batches in order of arrival.
  [[nodiscard]] std::span<const Records> kept() const { return kept_; }

  // The value that most of the kept records have, and their share.
  [[nodiscard]] std::pair<std::string_view, double> commonest(FieldId id) const;

 private:
  struct Digested;

  void digest(const Table& table, const Batch& batch, Digested& out) const;
  void add(const Batch& batch, const Digested& digested);
  void keep(const Records& records);
  void put_in_order(std::optional<FieldId> time);
  [[nodiscard]] Groups count_groups(const std::vector<size_t>& columns) const;

  bool is_generated_;
  int64_t records_ = 0, keyless_ = 0;
  std::vector<FieldProfile> fields_;
  std::vector<std::vector<uint64_t>> prints_;  // A fingerprint of each value, and last of the own key.
  std::vector<uint32_t> value_bytes_;
  std::map<std::vector<FieldId>, Groups> groups_;

  std::vector<Records> runs_;
  int64_t stride_ = 1;  // One run in so many is kept.
  size_t kept_bytes_ = 0;
  std::vector<Records> kept_;  // Views of `runs_`.
};

}  // namespace hbplan
