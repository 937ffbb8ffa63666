// Writes client code that builds a table's row keys, reads them back, and gives each query's gets or scans.
#pragma once

#include <string>

#include "spec/table.h"

namespace hbplan {

enum class Language { java, python };
template <>
inline const std::vector<std::string_view> kNames<Language>{"java", "python"};

struct ClientOptions {
  Language language = Language::java;
  std::string java_package;
  std::string java_class;  // By default the table's name and "Keys".
};

// One source file, in ASCII. The table must have a row key. Throws Error if Java would refuse a name given.
std::string write_client(const Table& table, const ClientOptions& options);

}  // namespace hbplan
