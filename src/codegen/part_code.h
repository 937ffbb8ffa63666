// Expressions that write one part of a key and read it back, mirroring KeyEncoder.
// A value is a string, an int, or a time in ticks: milliseconds, or microseconds for an epoch_us field.
#pragma once

#include <map>

#include "codegen/dialect.h"

namespace hbplan {

class PartCode {
 public:
  PartCode(const Table& table, const Dialect& dialect)
      : key_(table.row_key), fields_(table.fields), dialect_(dialect) {}

  // The value of a parameter of Dialect::type_of.
  [[nodiscard]] Code value_of(FieldId field, const Code& parameter) const;
  [[nodiscard]] int64_t ticks_per_ms(FieldId field) const;

  // The part's bytes, given the values of the fields that it reads.
  [[nodiscard]] Code write(size_t part, const std::map<FieldId, Code>& values) const;
  // The list of all values of a salt or a short hash. `variable` is a free name.
  [[nodiscard]] Code every_bucket(size_t part, const Code& variable) const;

  // Whether a key splits into its parts in one way, at least while no text holds its own end marker.
  [[nodiscard]] bool can_split() const;
  // Whether text that holds its end marker could make a key split in two ways.
  [[nodiscard]] bool may_split_wrongly() const;
  // A regular expression for the part's bytes.
  [[nodiscard]] Code pattern(size_t part) const;
  // The part that gives the field back most precisely, if any does.
  [[nodiscard]] std::optional<size_t> source_of(FieldId field) const;
  // The value in the bytes of such a part.
  [[nodiscard]] Code read(size_t part, Code bytes) const;

 private:
  [[nodiscard]] Code write_field(const FieldPart& part, Code value) const;
  [[nodiscard]] Code number_of(const FieldPart& part, Code value) const;
  [[nodiscard]] Code bucket_of(const SaltPart& salt, const Code& input) const;
  [[nodiscard]] Code write_bucket(const SaltPart& salt, const Code& bucket) const;
  [[nodiscard]] Code milliseconds(FieldId field, const Code& ticks) const;
  [[nodiscard]] bool is_free_text(size_t part) const;

  const RowKey& key_;
  const Fields& fields_;
  const Dialect& dialect_;
};

}  // namespace hbplan
