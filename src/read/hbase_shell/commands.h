// The HBase shell's commands: reads their Ruby arguments, and makes their changes in a catalog.
#pragma once

#include "read/catalog/catalog.h"
#include "read/hbase_shell/statement.h"
#include "read/ruby/interpreter.h"

namespace hbplan::hbase_shell {

class Commands : public ruby::Host {
 public:
  Commands(Source source, HBaseVersion version, Heap& heap, Catalog& catalog)
      : source_(std::move(source)), version_(version), heap_(heap), catalog_(catalog) {}

  std::optional<Value> run(const ruby::ShellCommand& command) override;
  [[nodiscard]] bool has_constant(std::string_view name) const override;

  // Takes the result of parse_describe.
  void add_described(const Values& arguments);

 private:
  ShellStatement start_statement(Place place);
  // Each returns false for a command that is not of its group.
  bool change_definition(std::string_view verb, const Values& arguments, ShellStatement& statement);
  bool change_state(std::string_view verb, const TableName& name, ShellStatement& statement);
  bool change_namespace(std::string_view verb, const Values& arguments, ShellStatement& statement);
  void clone(std::string_view verb, const Values& arguments, ShellStatement& statement);

  Source source_;
  HBaseVersion version_;
  Heap& heap_;
  Catalog& catalog_;
};

}  // namespace hbplan::hbase_shell
