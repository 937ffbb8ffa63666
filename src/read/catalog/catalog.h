// The tables and namespaces that a script's commands leave behind, applied in order.
#pragma once

#include "read/catalog/migration.h"
#include "read/catalog/namespaces.h"
#include "read/hbase_shell/statement.h"
#include "read/ruby/interpreter.h"
#include "spec/table.h"

namespace hbplan::hbase_shell {

class Catalog : public ruby::Host {
 public:
  Catalog(Source source, HBaseVersion version, Heap& heap, Findings& findings)
      : source_(std::move(source)), version_(version), heap_(heap), findings_(findings) {}

  std::optional<Value> run(const ruby::ShellCommand& command) override;
  [[nodiscard]] bool has_constant(std::string_view name) const override;

  // From parse_describe.
  void add_described(const Values& arguments);
  // Until the next call, commands run one after another in one shell if `is_one_run`. Otherwise they may be
  // separate examples, and are not held to their order.
  void start_passage(bool is_one_run);
  // In the order that they were made.
  std::vector<Table> take_tables();

 private:
  // What is known of a name.
  struct Entry {
    std::optional<Table> table;  // Empty once it is dropped.
    size_t order = 0;
    size_t certain_in = 0;  // The run in which it surely exists, or surely does not.
    bool is_enabled = true;
    bool is_made_here = false;  // Also once it is dropped.
  };

  [[nodiscard]] size_t run_of(const ruby::ShellCommand& command) const {
    return command.is_conditional ? 0 : run_;
  }
  [[nodiscard]] bool is_sure(const Entry& entry, const ruby::ShellCommand& command) const;
  void put(const std::string& key, Table table, size_t run);
  Table named_table(const Value& name, Statement& statement) const;
  void create(const ruby::ShellCommand& command, const std::string& key, Statement& statement);
  void alter(const ruby::ShellCommand& command, const std::string& key, Statement& statement);
  void change_state(const ruby::ShellCommand& command, Entry& entry, Statement& statement);
  void note_lost_rows(const ruby::ShellCommand& command, const std::string& key, const Statement& statement);
  void copy(const ruby::ShellCommand& command, const std::string& key, Statement& statement);
  void create_namespace(const ruby::ShellCommand& command, Statement& statement);
  void finish(Statement& statement, const Value& name);

  Source source_;
  HBaseVersion version_;
  Heap& heap_;
  Findings& findings_;
  std::map<std::string, Entry> entries_;
  std::map<std::string, Table> snapshots_;
  Migration migration_;
  Namespaces namespaces_;
  std::multimap<std::string, std::string, std::less<>> awaiting_namespace_;  // The tables made without it.
  size_t run_ = 0, runs_ = 0, tables_made_ = 0;
};

}  // namespace hbplan::hbase_shell
