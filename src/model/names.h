// The names that HBase takes for namespaces, tables, families and split policies.
#pragma once

#include <optional>
#include <string>

#include "spec/attributes.h"

namespace hbplan {

// Each gives what is wrong with the name, worded to follow "it", or nothing for a legal one.
std::optional<std::string> namespace_name_fault(std::string_view name, HBaseVersion version);
std::optional<std::string> table_qualifier_fault(std::string_view name, HBaseVersion version);
std::optional<std::string> family_name_fault(std::string_view name, HBaseVersion version);

inline constexpr std::string_view kRegionServerPackage = "org.apache.hadoop.hbase.regionserver.";
// HBase's own, which are in that package.
std::vector<std::string_view> split_policy_names(HBaseVersion version);

// Whether `typed` is `meant` but for letter case, or one character added, lost, changed or swapped.
bool is_slip_for(std::string_view typed, std::string_view meant);

}  // namespace hbplan
