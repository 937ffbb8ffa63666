// The namespaces that a script creates, and what its tables ask of them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "read/hbase_shell/values.h"
#include "spec/table.h"

namespace hbplan::hbase_shell {

class Namespaces {
 public:
  // With the arguments of `create_namespace` or `alter_namespace`. False if it was known already.
  bool declare(const Values& arguments);
  [[nodiscard]] bool contains(std::string_view name) const { return quotas_.contains(name); }

  // For the tables that are left at the end: quotas that they pass, and namespaces that look misspelt.
  void check(const std::vector<Table>& tables, Findings& findings) const;

 private:
  struct Quota {
    std::optional<int64_t> tables, regions;
  };

  std::map<std::string, Quota, std::less<>> quotas_;
};

}  // namespace hbplan::hbase_shell
