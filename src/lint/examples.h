// Made-up records that a spec allows, so that a finding can show real keys.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/table.h"

namespace hbplan {

inline constexpr int64_t kExampleTime = 1'767'225'600'000;  // 2026-01-01

// Values are the field's text: a string's bytes, an int's digits, a time's epoch milliseconds.

// Whether the value agrees with all that the spec says of the field.
bool admits(const Field& field, const std::string& value);

// A few values that the field admits, of differing widths and signs. Numbers come in rising order.
std::vector<std::string> example_values(const Field& field);

// Pairs of values that the field admits, where the second starts with the first and then `between`.
std::vector<std::pair<std::string, std::string>> extension_pairs(const Field& field, const Bytes& between);

class ExampleRecord {
 public:
  explicit ExampleRecord(const Table& table);

  [[nodiscard]] ExampleRecord with(FieldId field, std::string value) const;
  [[nodiscard]] const std::string& operator[](FieldId field) const { return values_[field]; }
  // From the encoder that the replay uses. Null if the record has no key.
  [[nodiscard]] std::optional<Bytes> key() const;
  // `tenant "a1", order 23`
  [[nodiscard]] std::string describe(const std::vector<FieldId>& fields) const;

 private:
  const Table* table_;
  std::vector<std::string> values_;
};

// In backticks, as Bytes.toStringBinary prints it.
std::string show_key(ByteView key);

// "`A` (n 10) sorts before `B` (n 9)", for two values whose keys run against the part's usual order;
// empty if none are found.
std::string show_disorder(const Table& table, const FieldPart& part);

}  // namespace hbplan
