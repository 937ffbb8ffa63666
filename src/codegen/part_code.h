// Expressions that write one part of a key. They must give the same bytes as KeyEncoder.
#pragma once

#include <map>

#include "codegen/dialect.h"
#include "spec/table.h"

namespace hbplan {

// An expression for the value of each field that is known.
using FieldValues = std::map<FieldId, Code>;

class PartCode {
 public:
  PartCode(const Table& table, const Dialect& dialect)
      : key_(table.row_key), fields_(table.fields), dialect_(dialect) {}

  // The part's bytes. `values` must have every field that the part reads.
  [[nodiscard]] Code write(size_t part, const FieldValues& values) const;
  // The list of all the bytes that a salt or a short hash can be. `variable` must be an unused name.
  [[nodiscard]] Code every_bucket(size_t part, const Code& variable) const;

 private:
  // One overload for each kind of part.
  [[nodiscard]] Code write_kind(const FieldPart& part, const FieldValues& values) const;
  [[nodiscard]] Code write_kind(const HashPart& hash, const FieldValues& values) const;
  [[nodiscard]] Code write_kind(const SaltPart& salt, const FieldValues& values) const;
  [[nodiscard]] Code write_kind(const LiteralPart& literal, const FieldValues& values) const;

  // The same. Null for a kind that has no buckets.
  [[nodiscard]] std::optional<Code> list_buckets(const FieldPart& part, const Code& variable) const;
  [[nodiscard]] std::optional<Code> list_buckets(const HashPart& hash, const Code& variable) const;
  [[nodiscard]] std::optional<Code> list_buckets(const SaltPart& salt, const Code& variable) const;
  [[nodiscard]] std::optional<Code> list_buckets(const LiteralPart& literal, const Code& variable) const;

  [[nodiscard]] Code milliseconds(FieldId field, const Code& ticks) const;
  [[nodiscard]] Code number_of(const FieldPart& part, Code value) const;
  [[nodiscard]] Code padded_text(const FieldPart& part, const Code& value) const;
  [[nodiscard]] Code hash_input(const std::vector<FieldId>& fields, const FieldValues& values) const;
  [[nodiscard]] Code bucket_of(const SaltPart& salt, const FieldValues& values) const;
  [[nodiscard]] Code write_bucket(const SaltPart& salt, const Code& bucket) const;
  [[nodiscard]] Code each_bucket(int64_t first, int64_t last, const Code& variable, const Code& bytes) const;

  const RowKey& key_;
  const Fields& fields_;
  const Dialect& dialect_;
};

// The helper that writes the part's number in binary, such as "int64"; "read_int64" then reads it. Null for a
// part that is text.
std::optional<std::string> binary_helper(const FieldPart& part);

}  // namespace hbplan
