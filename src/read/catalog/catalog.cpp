#include "read/catalog/catalog.h"

#include "base/expect.h"
#include "base/units.h"
#include "model/refusals.h"
#include "read/catalog/alter_checks.h"
#include "read/text/restore.h"

namespace hbplan {
namespace {

// What it costs to copy and check the table, without its splits.
size_t weight_of(const Table& table) {
  const auto count = [](const Attributes& attributes) {
    return attributes.metadata.size() + attributes.configuration.size() + attributes.removed.size();
  };
  size_t settings = count(table.options) + table.deleted_families.size();
  for (const Family& family : table.families) settings += 1 + count(family.attributes);
  return 100 + 20 * settings;
}

void apply_refusals(const Table& table, Statement& statement) {
  const size_t count = statement.findings.size();
  check_refusals(table, statement.findings);
  if (statement.findings.size() > count) statement.is_refused = true;
}

}  // namespace

size_t copying_cost(const Table& table) { return weight_of(table) + 10 * table.splits.keys.size(); }

const Table* Catalog::find(const TableName& name) const {
  const auto found = entries_.find(name.key());
  return found != entries_.end() && found->second.table ? &*found->second.table : nullptr;
}

const Table* Catalog::find_snapshot(const TableName& name) const {
  const auto found = snapshots_.find(name.key());
  return found != snapshots_.end() ? &found->second : nullptr;
}

bool Catalog::is_sure(const Entry& entry, const Statement& statement) const {
  return run_of(statement) != 0 && entry.certain_in == run_;
}

std::optional<bool> Catalog::surely_exists(const TableName& name, const Statement& statement) const {
  const auto found = entries_.find(name.key());
  if (found == entries_.end() || !is_sure(found->second, statement)) return std::nullopt;
  return found->second.table.has_value();
}

Catalog::Entry& Catalog::existing(const TableName& name) {
  expect(find(name) != nullptr);
  return entries_.at(name.key());
}

void Catalog::put(const TableName& name, Table table, size_t run, Budget& budget) {
  budget.charge(weight_of(table));
  const bool is_made_here = !table.is_defined_elsewhere;
  if (!is_made_here) migration_.touches_table_in_use();
  entries_[name.key()] = {
      .table = std::move(table), .order = ++tables_made_, .certain_in = run, .is_made_here = is_made_here};
}

void Catalog::create(const TableName& name, Table table, Statement& statement) {
  apply_refusals(table, statement);
  if (statement.is_refused) return;
  if (surely_exists(name, statement).value_or(false) && table.has_known_name) {
    if (statement.is_rescued) return;
    statement.refuse(
        "wrong-order", name.place,
        fmt::format("`{}` exists already, from line {}", abbreviate(name.key()), find(name)->span.line()),
        "drop it first, or use `alter`");
    return;
  }
  if (!namespaces_.contains(table.name_space()) && table.name_space() != "default")
    awaiting_namespace_.emplace(table.name_space(), name.key());
  put(name, std::move(table), run_of(statement), statement.budget);
}

void Catalog::add_existing(const TableName& name, Table table, Statement& statement) {
  if (find(name) != nullptr) table.splits = std::move(existing(name).table->splits);
  if (!statement.is_refused) put(name, std::move(table), 0, statement.budget);
}

void Catalog::add_copy(const TableName& name, Table table, Statement& statement) {
  if (!statement.is_refused) put(name, std::move(table), run_of(statement), statement.budget);
}

void Catalog::alter(const TableName& name, Table stand_in, const Alteration& alteration,
                    Statement& statement) {
  Entry* entry = find(name) != nullptr ? &existing(name) : nullptr;
  stand_in.splits = {.kind = Splits::Kind::unknown};
  stand_in.is_partial = stand_in.is_defined_elsewhere = true;
  Table& old = entry != nullptr ? *entry->table : stand_in;
  statement.budget.charge(4 * weight_of(old));
  Table table;
  {
    // An `alter` cannot change the splits, so they are put aside and not copied. There may be 100,000.
    const Restore<Splits> aside(old.splits, {});
    table = old;
    const std::optional<Place> keeps_regions_open = alteration(table);
    apply_refusals(table, statement);
    if (keeps_regions_open) refuse_without_reopening(old, table, *keeps_regions_open, statement);
    if (entry != nullptr && entry->is_enabled && is_sure(*entry, statement))
      refuse_while_enabled(old, table, statement.whole, statement);
    if (!statement.is_refused) report_dangers(old, table, statement.whole, statement);
  }
  if (statement.is_refused) {
    for (Finding& finding : statement.findings)
      finding.message = replace_all(finding.message, "refuses the table", "refuses the change");
    return;
  }
  table.splits = std::move(old.splits);
  table.has_unknown_values = table.has_unknown_values || statement.is_conditional;
  if (entry != nullptr) {
    entry->table = std::move(table);
  } else {
    put(name, std::move(table), 0, statement.budget);
  }
}

void Catalog::take_snapshot(const TableName& name, const std::string& snapshot, Statement& statement) {
  const Table* table = find(name);
  if (table == nullptr) return;
  statement.budget.charge(copying_cost(*table));
  snapshots_[snapshot] = *table;
}

void Catalog::note_lost_rows(std::string_view command, const TableName& name, const Statement& statement) {
  const std::string key = name.key();
  const bool empties = command == "truncate" || command == "truncate_preserve";
  const bool takes_pattern = command == "drop_all" || command == "disable_all";
  if (command == "enable_all") {
    statement.budget.charge(1000);
    migration_.enable_again(key);
  }
  if (!empties && !takes_pattern && command != "drop") return;
  const auto found = entries_.find(key);
  if (!takes_pattern && found != entries_.end() && found->second.is_made_here) return;
  statement.budget.charge(100);
  migration_.add(command, key, statement.span(statement.whole));
  // Only a table that exists can be emptied. In notes, that may be an example.
  if (empties && run_ != 0) migration_.touches_table_in_use();
  if (command != "drop_all") return;
  statement.budget.charge(entries_.size());
  for (auto& [other, entry] : entries_) {
    if (entry.table) entry.table->has_unknown_values = true;  // The pattern may match it.
  }
}

void Catalog::set_enabled(const TableName& name, bool is_enabled, const Statement& statement) {
  existing(name).is_enabled = is_enabled && !statement.is_conditional;
}

void Catalog::split(const TableName& name, Statement& statement) {
  existing(name).table->splits = {.kind = Splits::Kind::unknown};
  statement.report("not-understood", statement.whole, "the regions are unknown after this `split`",
                   "give the split keys to `create`");
}

void Catalog::truncate(const TableName& name, Statement& statement) {
  Entry& entry = existing(name);
  Splits& splits = entry.table->splits;
  if (splits.kind == Splits::Kind::keys || splits.kind == Splits::Kind::algorithm) {
    const int64_t regions = splits.regions.value_or(splits.keys.size() + 1);
    statement.report("truncate-drops-splits", statement.whole,
                     fmt::format("`truncate` makes one region of the table's {}", format_count(regions)));
  }
  if (!statement.is_conditional)
    splits = {.kind = Splits::Kind::none, .span = statement.span(statement.whole)};
  entry.is_enabled = true;
}

void Catalog::drop(const TableName& name, Statement& statement) {
  Entry& entry = existing(name);
  if (entry.is_enabled && is_sure(entry, statement)) {
    statement.refuse("wrong-order", name.place, "a table must be disabled before it is dropped",
                     "put a `disable` before it");
    return;
  }
  // A table that may have been dropped is still checked.
  if (!statement.is_conditional) entry.table.reset();
  entry.certain_in = run_of(statement);
}

void Catalog::create_namespace(const std::string& name, const std::vector<NamespaceProperty>& properties,
                               const Statement& statement) {
  if (!namespaces_.declare(name, properties)) return;
  for (auto [waiting, end] = awaiting_namespace_.equal_range(name); waiting != end; ++waiting) {
    Entry& entry = entries_[waiting->second];
    if (!entry.table || statement.is_conditional || statement.is_rescued) continue;
    const Span& span = entry.table->span;
    findings_.push_back(
        {.rule = "wrong-order",
         .span = span,
         .message = fmt::format("HBase refuses the table: its namespace is not created until line {}",
                                statement.span(statement.whole).line()),
         .help = "move `create_namespace` before it",
         .table = entry.table->name});
    entry.table.reset();
    entry.certain_in = 0;
  }
}

void Catalog::alter_namespace(const std::string& name, const std::vector<NamespaceProperty>& properties) {
  namespaces_.declare(name, properties);
}

void Catalog::finish(Statement& statement, const std::string& table) {
  for (Finding& finding : statement.findings) {
    statement.budget.charge(50);
    finding.table = java_text(table);
    findings_.push_back(std::move(finding));
  }
}

std::vector<Table> Catalog::take_tables() {
  std::map<size_t, Table*> ordered;
  for (auto& [key, entry] : entries_) {
    if (entry.table) ordered[entry.order] = &*entry.table;
  }
  std::vector<Table> tables;
  for (const auto& [order, table] : ordered) tables.push_back(std::move(*table));
  namespaces_.check(tables, findings_);
  const auto is_made_again = [&](const std::string& key) {
    const auto found = entries_.find(key);
    return found != entries_.end() && found->second.is_made_here;
  };
  migration_.report(is_made_again, findings_);
  return tables;
}

}  // namespace hbplan
