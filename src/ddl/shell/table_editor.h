// Applies the arguments of `create` and `alter` to a table, as the shell's admin.rb does.
#pragma once

#include "ddl/shell/statement.h"
#include "spec/table.h"

namespace hbplan {

class TableEditor {
 public:
  // With `has_all_families` false, the table may have families that are not in it.
  TableEditor(Table& table, Statement& statement, bool has_all_families = true)
      : table_(table), statement_(statement), has_all_families_(has_all_families) {}

  // Each takes the arguments after the table's name.
  void create(const Values& arguments, Place place);
  void alter(const Values& arguments, Place place);

 private:
  bool accepts(const Value& argument, Place statement);
  Family* find_family(const std::string& name);
  void edit_family(const Value& argument, bool is_alter);
  void apply_method(Collection& hash, const Value& method);
  void read_attributes(Collection& hash, Attributes& attributes, Level level, bool is_alter);
  void read_settings(const Value& key, const Value& hash, Attributes& attributes, Level level);
  void set(const AttributeDefinition& definition, const Value& key, const Value& value,
           Attributes& attributes);
  void report_ignored(const Value& key, Level level, bool is_alter);

  Table& table_;
  Statement& statement_;
  bool has_all_families_;
};

}  // namespace hbplan
