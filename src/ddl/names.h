// The names that HBase takes for namespaces, tables and families.
#pragma once

#include <optional>
#include <string>

#include "spec/attributes.h"

namespace hbplan {

// Each gives what is wrong with the name, worded to follow "it", or nothing for a legal one.
std::optional<std::string> namespace_name_fault(std::string_view name, HBaseVersion version);
std::optional<std::string> table_qualifier_fault(std::string_view name, HBaseVersion version);
std::optional<std::string> family_name_fault(std::string_view name, HBaseVersion version);

}  // namespace hbplan
