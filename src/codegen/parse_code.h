// Expressions that split a row key into its parts, and read fields back from them.
#pragma once

#include "codegen/dialect.h"
#include "spec/table.h"

namespace hbplan {

class ParseCode {
 public:
  // A part that a field can be read from.
  struct Origin {
    size_t position;
    const FieldPart* part;
  };

  ParseCode(const Table& table, const Dialect& dialect)
      : key_(table.row_key), fields_(table.fields), dialect_(dialect) {}

  // Whether there is only one way to split a key, provided that no text holds the bytes that end its part.
  [[nodiscard]] bool can_split() const;
  // Whether text that does hold those bytes could make a key split in two ways.
  [[nodiscard]] bool may_split_wrongly() const;
  // A regular expression for the part's bytes, in ASCII.
  [[nodiscard]] std::string pattern(size_t part) const;

  // The part that gives the field back most precisely, if any part gives it back.
  [[nodiscard]] std::optional<Origin> origin_of(FieldId field) const;
  // The field's value. `parts` is the variable that holds the split key.
  [[nodiscard]] Code read(const Origin& origin, const Code& parts) const;

 private:
  // One overload for each kind of part.
  [[nodiscard]] std::string pattern_of(const FieldPart& part, size_t position) const;
  [[nodiscard]] std::string pattern_of(const HashPart& hash, size_t position) const;
  [[nodiscard]] std::string pattern_of(const SaltPart& salt, size_t position) const;
  [[nodiscard]] std::string pattern_of(const LiteralPart& literal, size_t position) const;

  [[nodiscard]] bool is_free_text(size_t part) const;
  [[nodiscard]] Code read_number(const FieldPart& part, const Code& bytes) const;
  [[nodiscard]] Code to_ticks(const FieldPart& part, const Code& number) const;

  const RowKey& key_;
  const Fields& fields_;
  const Dialect& dialect_;
};

}  // namespace hbplan
