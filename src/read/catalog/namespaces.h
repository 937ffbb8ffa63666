// The namespaces that a script creates, and what its tables ask of them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/finding.h"
#include "spec/table.h"

namespace hbplan {

// A property of a namespace that a statement sets. It has no number if it is unset, or set to other text.
struct NamespaceProperty {
  std::string name;
  std::optional<int64_t> number;
};

class Namespaces {
 public:
  // For a statement that creates or alters the namespace. False if it was known already.
  bool declare(const std::string& name, const std::vector<NamespaceProperty>& properties);
  [[nodiscard]] bool contains(std::string_view name) const { return quotas_.contains(name); }

  // For the tables that are left at the end: quotas that they pass, and namespaces that look misspelt.
  void check(const std::vector<Table>& tables, Findings& findings) const;

 private:
  struct Quota {
    std::optional<int64_t> tables, regions;
  };

  std::map<std::string, Quota, std::less<>> quotas_;
};

}  // namespace hbplan
