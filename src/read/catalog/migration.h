// What a script does to the rows of tables that it did not make, and that may be in use.
#pragma once

#include <functional>

#include "base/finding.h"

namespace hbplan {

class Migration {
 public:
  // The script changes a table that it does not create, so it is meant for a cluster that holds data.
  void touches_table_in_use() { is_for_tables_in_use_ = true; }
  // `command` is `drop`, `truncate`, `drop_all` or the like, and `name` its table or pattern.
  void add(std::string_view command, std::string name, Span span);
  // For `enable_all`.
  void enable_again(std::string_view pattern);
  // A table that is dropped and made again is a common way to start with an empty table, and is not reported.
  void report(const std::function<bool(const std::string& name)>& is_made_again, Findings& findings) const;

 private:
  struct Step {
    std::string command, name;
    Span span;
  };

  bool is_for_tables_in_use_ = false;
  std::vector<Step> steps_;
};

}  // namespace hbplan
