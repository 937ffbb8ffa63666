// Applies the arguments of `create` and `alter` to a table, as the shell's admin.rb does.
#pragma once

#include "read/hbase_shell/statement.h"
#include "spec/table.h"

namespace hbplan::hbase_shell {

class TableEditor {
 public:
  TableEditor(Table& table, ShellStatement& statement) : table_(table), statement_(statement) {}

  // Each takes the arguments after the table's name.
  void create(const Values& arguments, Place place);
  void alter(const Values& arguments, Place place);

  // Where an `alter` has REOPEN_REGIONS => 'false'.
  [[nodiscard]] std::optional<Place> keeps_regions_open() const { return keeps_regions_open_; }

 private:
  // Null if there is no such key, or no hash.
  static const Value* entry(const Value& hash, const char* key);
  void mark_unknown() { table_.is_partial = table_.has_unknown_values = true; }
  bool accepts(const Value& argument, Place statement);
  Family* find_family(const std::string& name);
  void read_splits(const Value& argument);
  void edit_family(const Value& argument, bool is_alter);
  void read_reopening(const Value& value);
  void apply_method(Collection& hash, const Value& method);
  void remove(std::string_view method, const Value& name);
  void add_coprocessor_from(const Value& value);
  void read_attributes(Collection& hash, Attributes& attributes, Level level, bool is_alter);
  void read_settings(const Value& key, const Value& hash, Attributes& attributes, Level level);
  void set(const AttributeDefinition& definition, const Value& key, const Value& value,
           Attributes& attributes);
  void report_ignored(const Value& key, Level level, bool is_alter);

  Table& table_;
  ShellStatement& statement_;
  std::optional<Place> keeps_regions_open_;
};

}  // namespace hbplan::hbase_shell
