// Writes a table as a spec that reads back the same.
#pragma once

#include <string>

#include "spec/table.h"

namespace hbplan {

std::string write_spec(const Table& table);

// What follows a field's name, such as "{type: int, min: 0}".
std::string write_field(const Field& field);

// One item of `parts`, such as "{field: ts, descending: true}".
std::string write_part(const KeyPart& part, const Fields& fields);

}  // namespace hbplan
