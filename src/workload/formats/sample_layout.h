// How a text file is laid out, found from its first bytes: its title, its header, and each field's column.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/table.h"
#include "workload/formats/dialect.h"

namespace hbplan {

inline constexpr size_t kMostTitleLines = 30;

struct SampleLayout {
  static constexpr FieldId kUnused = static_cast<FieldId>(-1);

  TextDialect dialect;
  std::vector<std::string> names;      // Of the columns, as the file or the spec has them.
  std::vector<FieldId> column_fields;  // Of each column, or kUnused.
  std::string header;                  // A row that equals it is no record. May be empty.
  std::string_view assumption;         // What is taken for granted where there is no header.
  size_t first_row = 0;                // The offset of the data, past any title and header.
};

// `head` is the start of the file. A part file with no header of its own goes by the `previous` one's.
// Throws Error, naming the cause, if the file lacks a column for one of the table's fields.
SampleLayout find_delimited_layout(std::string_view head, const std::string& name, const Table& table,
                                   const SampleLayout* previous);

// A header's value as a name: trimmed, and with a blank for each line break.
std::string column_name(std::string_view value);

// A column's name without what people vary: letter case, blanks, line breaks, hyphens and underscores.
std::string plain_name(std::string_view name);

}  // namespace hbplan
