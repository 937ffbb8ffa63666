// The tables and namespaces that a script leaves behind. A reader of any language calls it for each
// statement, in the order in which they run. It reports what HBase would refuse, and changes that harm data.
#pragma once

#include <functional>
#include <map>

#include "read/catalog/migration.h"
#include "read/catalog/namespaces.h"
#include "read/catalog/statement.h"
#include "spec/table.h"

namespace hbplan {

// A table as a statement names it.
struct TableName {
  std::string text;
  Place place;

  // Equal for `t` and `default:t`.
  [[nodiscard]] std::string key() const { return text.substr(text.starts_with("default:") ? 8 : 0); }
};

class Catalog {
 public:
  // Changes the table. Returns the place, if any, where the statement asks that regions do not reopen.
  using Alteration = std::function<std::optional<Place>(Table& table)>;

  explicit Catalog(Findings& findings) : findings_(findings) {}

  // Until the next call, statements run one after another if `is_one_run`. Otherwise they may be separate
  // examples, as in a README, and their order is not checked.
  void start_passage(bool is_one_run) { run_ = is_one_run ? ++runs_ : 0; }
  [[nodiscard]] bool is_one_run() const { return run_ != 0; }

  // Null if the script has not mentioned the table, or has dropped it.
  [[nodiscard]] const Table* find(const TableName& name) const;
  [[nodiscard]] const Table* find_snapshot(const TableName& name) const;
  // Null unless the statements before this one settle it.
  [[nodiscard]] std::optional<bool> surely_exists(const TableName& name, const Statement& statement) const;

  // These add their findings to the statement, and throw LimitExceeded when its budget runs out.
  void create(const TableName& name, Table table, Statement& statement);
  // For a table that a cluster has shown. It replaces an earlier definition, whose splits it keeps.
  void add_existing(const TableName& name, Table table, Statement& statement);
  // For a copy of a table or of a snapshot. It is not checked again.
  void add_copy(const TableName& name, Table table, Statement& statement);
  // If find() gives null, the table is taken to exist in the cluster, and `stand_in` gives its name.
  void alter(const TableName& name, Table stand_in, const Alteration& alteration, Statement& statement);
  void take_snapshot(const TableName& name, const std::string& snapshot, Statement& statement);
  // Call this before each statement that may delete rows, also of a table that find() does not know.
  // `command` is the HBase shell's word for it, such as `drop`, `truncate` or `drop_all`; others are ignored.
  void note_lost_rows(std::string_view command, const TableName& name, const Statement& statement);

  // These require that find() gives a table.
  void set_enabled(const TableName& name, bool is_enabled, const Statement& statement);
  void split(const TableName& name, Statement& statement);
  void truncate(const TableName& name, Statement& statement);
  void drop(const TableName& name, Statement& statement);

  void create_namespace(const std::string& name, const std::vector<NamespaceProperty>& properties,
                        const Statement& statement);
  void alter_namespace(const std::string& name, const std::vector<NamespaceProperty>& properties);
  void drop_namespace(const std::string& name) { awaiting_namespace_.erase(name); }

  // Call this last for each statement. Its findings become the script's, as findings about `table`.
  void finish(Statement& statement, const std::string& table);
  // Call this once, after the last statement. The tables are in the order in which they were made.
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

  [[nodiscard]] size_t run_of(const Statement& statement) const {
    return statement.is_conditional ? 0 : run_;
  }
  [[nodiscard]] bool is_sure(const Entry& entry, const Statement& statement) const;
  Entry& existing(const TableName& name);
  void put(const TableName& name, Table table, size_t run, Budget& budget);

  Findings& findings_;
  std::map<std::string, Entry> entries_;
  std::map<std::string, Table> snapshots_;
  Migration migration_;
  Namespaces namespaces_;
  std::multimap<std::string, std::string, std::less<>> awaiting_namespace_;  // The tables made without it.
  size_t run_ = 0, runs_ = 0, tables_made_ = 0;
};

// The steps of a Budget that it costs to copy the table, with its split keys.
size_t copying_cost(const Table& table);

}  // namespace hbplan
