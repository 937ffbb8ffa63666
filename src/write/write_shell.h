// Writes statements for the HBase shell. Names, values and keys always stay text.
#pragma once

#include <span>

#include "spec/table.h"

namespace hbplan {

// `create_namespace`, which may find the namespace there already, and `create`. The table is split by
// `splits_file` if that is not empty, or else by its built-in algorithm, or else at `boundaries`.
std::string write_shell_ddl(const Table& table, std::span<const Bytes> boundaries,
                            std::string_view splits_file);

// A Ruby string that holds exactly `text`.
std::string ruby_literal(std::string_view text);

// "VERSIONS => 3" and so on, for the hash of a family or a table.
std::vector<std::string> shell_pairs(const Attributes& attributes, HBaseVersion version);

}  // namespace hbplan
