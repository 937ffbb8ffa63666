#include "read/catalog/catalog.h"

#include <algorithm>

#include "base/units.h"
#include "model/names.h"
#include "model/refusals.h"
#include "model/shell_constants.h"
#include "read/catalog/alter_checks.h"
#include "read/hbase_shell/loaded_code.h"
#include "read/hbase_shell/table_editor.h"
#include "read/text/restore.h"

namespace hbplan::hbase_shell {
namespace {

using Kind = Value::Kind;

std::string key_of(const Value& name) { return name.text.substr(name.text.starts_with("default:") ? 8 : 0); }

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

bool Catalog::has_constant(std::string_view name) const { return is_shell_constant(name, version_); }

void Catalog::start_passage(bool is_one_run) { run_ = is_one_run ? ++runs_ : 0; }

bool Catalog::is_sure(const Entry& entry, const ruby::ShellCommand& command) const {
  return run_of(command) != 0 && entry.certain_in == run_;
}

void Catalog::put(const std::string& key, Table table, size_t run) {
  heap_.charge(weight_of(table));
  const bool is_made_here = !table.is_defined_elsewhere;
  if (!is_made_here) migration_.touches_table_in_use();
  entries_[key] = {
      .table = std::move(table), .order = ++tables_made_, .certain_in = run, .is_made_here = is_made_here};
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

Table Catalog::named_table(const Value& name, Statement& statement) const {
  Table table{.name = java_text(name.text), .span = statement.span(name.place), .hbase = version_};
  const bool is_template =
      name.text.find("${") != std::string::npos || name.text.find("{{") != std::string::npos;
  if (is_template || name.is(Kind::unknown)) {
    table.has_known_name = false;
    statement.report("unknown-name", name.place,
                     fmt::format("the table's name is not known until the script runs, and is shown as `{}`",
                                 abbreviate(table.name)));
  } else {
    table.has_known_name = statement.expect(name, Kind::string, "the table's name");
  }
  return table;
}

void Catalog::finish(Statement& statement, const Value& name) {
  for (Finding& finding : statement.findings) {
    heap_.charge(50);
    finding.table = java_text(name.text);
    findings_.push_back(std::move(finding));
  }
}

void Catalog::create(const ruby::ShellCommand& command, const std::string& key, Statement& statement) {
  Table table = named_table(command.arguments[0], statement);
  TableEditor(table, statement)
      .create({command.arguments.begin() + 1, command.arguments.end()}, command.place);
  apply_refusals(table, statement);
  if (statement.is_refused) return;
  const auto old = entries_.find(key);
  if (old != entries_.end() && old->second.table && is_sure(old->second, command) && table.has_known_name) {
    if (command.is_rescued) return;
    statement.refuse(
        "wrong-order", command.arguments[0].place,
        fmt::format("`{}` exists already, from line {}", abbreviate(key), old->second.table->span.line()),
        "drop it first, or use `alter`");
    return;
  }
  if (!namespaces_.contains(table.name_space()) && table.name_space() != "default")
    awaiting_namespace_.emplace(table.name_space(), key);
  put(key, std::move(table), run_of(command));
}

void Catalog::alter(const ruby::ShellCommand& command, const std::string& key, Statement& statement) {
  const auto found = entries_.find(key);
  Entry* entry = found != entries_.end() && found->second.table ? &found->second : nullptr;
  Table elsewhere;
  if (entry == nullptr) {
    elsewhere = named_table(command.arguments[0], statement);
    elsewhere.splits = {.kind = Splits::Kind::unknown};
    elsewhere.is_partial = elsewhere.is_defined_elsewhere = true;
  }
  Table& old = entry != nullptr ? *entry->table : elsewhere;
  heap_.charge(4 * weight_of(old));
  Table table;
  {
    // The splits stay aside, since an `alter` neither changes them nor should pay for them.
    const Restore<Splits> aside(old.splits, {});
    table = old;
    TableEditor editor(table, statement);
    editor.alter({command.arguments.begin() + 1, command.arguments.end()}, command.place);
    apply_refusals(table, statement);
    if (const std::optional<Place> place = editor.keeps_regions_open())
      refuse_without_reopening(old, table, *place, statement);
    if (entry != nullptr && entry->is_enabled && is_sure(*entry, command))
      refuse_while_enabled(old, table, command.place, statement);
    if (!statement.is_refused) report_dangers(old, table, command.place, statement);
  }
  if (statement.is_refused) {
    for (Finding& finding : statement.findings)
      finding.message = replace_all(finding.message, "refuses the table", "refuses the change");
    return;
  }
  table.splits = std::move(old.splits);
  table.has_unknown_values = table.has_unknown_values || command.is_conditional;
  if (entry != nullptr) {
    entry->table = std::move(table);
  } else {
    put(key, std::move(table), 0);
  }
}

void Catalog::change_state(const ruby::ShellCommand& command, Entry& entry, Statement& statement) {
  Splits& splits = entry.table->splits;
  const Place name = command.arguments[0].place;
  if (command.name == "disable" || command.name == "enable") {
    entry.is_enabled = command.name == "enable" && !command.is_conditional;
  } else if (command.name == "split") {
    splits = {.kind = Splits::Kind::unknown};
    statement.report("not-understood", command.place, "the regions are unknown after this `split`",
                     "give the split keys to `create`");
  } else if (command.name == "truncate") {
    if (splits.kind == Splits::Kind::keys || splits.kind == Splits::Kind::algorithm) {
      const int64_t regions = splits.regions.value_or(splits.keys.size() + 1);
      statement.report("truncate-drops-splits", command.place,
                       fmt::format("`truncate` makes one region of the table's {}", format_count(regions)));
    }
    if (!command.is_conditional) splits = {.kind = Splits::Kind::none, .span = statement.span(command.place)};
    entry.is_enabled = true;
  } else if (entry.is_enabled && is_sure(entry, command)) {
    statement.refuse("wrong-order", name, "a table must be disabled before it is dropped",
                     "put a `disable` before it");
  } else {
    // A table that may have been dropped is still checked.
    if (!command.is_conditional) entry.table.reset();
    entry.certain_in = run_of(command);
  }
}

void Catalog::note_lost_rows(const ruby::ShellCommand& command, const std::string& key,
                             const Statement& statement) {
  const std::string_view verb = command.name;
  const bool empties = verb == "truncate" || verb == "truncate_preserve";
  const bool takes_pattern = verb == "drop_all" || verb == "disable_all";
  if (verb == "enable_all") {
    heap_.charge(1000);
    migration_.enable_again(key);
  }
  if (!empties && !takes_pattern && verb != "drop") return;
  const auto found = entries_.find(key);
  if (!takes_pattern && found != entries_.end() && found->second.is_made_here) return;
  heap_.charge(100);
  migration_.add(verb, key, statement.span(command.place));
  // Only a table that exists can be emptied. In notes, that may be an example.
  if (empties && run_ != 0) migration_.touches_table_in_use();
  if (verb != "drop_all") return;
  heap_.charge(entries_.size());
  for (auto& [name, entry] : entries_) {
    if (entry.table) entry.table->has_unknown_values = true;  // The pattern may match it.
  }
}

void Catalog::copy(const ruby::ShellCommand& command, const std::string& key, Statement& statement) {
  const Value& target = command.arguments[1];
  const auto live = entries_.find(key);
  const auto snapshot = snapshots_.find(key);
  const Table* original = command.name == "clone_snapshot"
                              ? (snapshot != snapshots_.end() ? &snapshot->second : nullptr)
                          : live != entries_.end() && live->second.table ? &*live->second.table
                                                                         : nullptr;
  if (original != nullptr) heap_.charge(weight_of(*original) + 10 * original->splits.keys.size());
  if (command.name == "snapshot") {
    if (original != nullptr) snapshots_[target.text] = *original;
    return;
  }
  Table table = original != nullptr ? *original
                                    : Table{.hbase = version_,
                                            .splits = {.kind = Splits::Kind::unknown},
                                            .is_partial = true,
                                            .is_defined_elsewhere = true};
  const Table named = named_table(target, statement);
  table.name = named.name;
  table.span = named.span;
  table.has_known_name = named.has_known_name;
  if (table.is_defined_elsewhere) {
    table.has_unknown_values = true;
    statement.report("not-understood", command.place,
                     fmt::format("`{}` is a copy of `{}`, whose families and settings are not known",
                                 abbreviate(table.name), abbreviate(java_text(key))),
                     "give the `describe` output of the table instead");
  }
  if (command.name == "clone_table_schema" && !command.arguments.back().is_truthy())
    table.splits = {.kind = Splits::Kind::none};
  if (!statement.is_refused) put(key_of(target), std::move(table), run_of(command));
}

void Catalog::create_namespace(const ruby::ShellCommand& command, Statement& statement) {
  const Value& name = command.arguments[0];
  const bool is_known = name.is(Kind::string) && name.text.find('{') == std::string::npos;
  if (name.raises()) statement.knows(name, "the namespace");
  if (const auto fault = is_known ? namespace_name_fault(name.text, version_) : std::nullopt)
    statement.refuse("illegal-name", name.place,
                     fmt::format("the namespace name `{}` {}", abbreviate(name.text), *fault),
                     "use letters, digits and `_`");
  if (!namespaces_.declare(command.arguments)) return;
  for (auto [waiting, end] = awaiting_namespace_.equal_range(name.text); waiting != end; ++waiting) {
    Entry& entry = entries_[waiting->second];
    if (!entry.table || command.is_conditional || command.is_rescued) continue;
    const Span& span = entry.table->span;
    findings_.push_back(
        {.rule = "wrong-order",
         .span = span,
         .message = fmt::format("HBase refuses the table: its namespace is not created until line {}",
                                statement.span(command.place).line()),
         .help = "move `create_namespace` before it",
         .table = entry.table->name});
    entry.table.reset();
    entry.certain_in = 0;
  }
}

void Catalog::add_described(const Values& arguments) {
  Statement statement{.source = source_, .version = version_, .heap = heap_, .is_described = true};
  Table table = named_table(arguments[0], statement);
  TableEditor(table, statement).create({arguments.begin() + 1, arguments.end()}, arguments[0].place);
  const std::string key = key_of(arguments[0]);
  if (const auto old = entries_.find(key); old != entries_.end() && old->second.table)
    table.splits = std::move(old->second.table->splits);
  if (!statement.is_refused) put(key, std::move(table), 0);
  finish(statement, arguments[0]);
}

std::optional<Value> Catalog::run(const ruby::ShellCommand& given) {
  if (given.arguments.empty()) return std::nullopt;
  ruby::ShellCommand command = given;
  Value& name = command.arguments[0];
  const std::string_view verb = command.name;
  Statement statement{.source = source_, .version = version_, .heap = heap_};
  if (name.is(Kind::unknown) && name.text.empty())
    name.text = abbreviate(statement.span(name.place).text().substr(0, 200));
  const std::string key = key_of(name);
  const auto found = entries_.find(key);
  const bool is_sure_of_it = found != entries_.end() && is_sure(found->second, command) && name.is_known();
  const bool exists = found != entries_.end() && found->second.table;
  const bool changes_state =
      verb == "disable" || verb == "enable" || verb == "drop" || verb == "truncate" || verb == "split";
  if (verb == "exists") return is_sure_of_it ? std::optional(Value::of_boolean(exists)) : std::nullopt;
  note_lost_rows(command, key, statement);
  if (verb == "create") {
    create(command, key, statement);
  } else if (is_sure_of_it && !exists && (changes_state || verb.starts_with("alter")) &&
             verb != "alter_namespace") {
    if (!command.is_rescued)
      statement.refuse("wrong-order", name.place, fmt::format("`{}` has been dropped", abbreviate(key)),
                       "create it first");
  } else if (verb == "alter" || verb == "alter_async") {
    alter(command, key, statement);
  } else if (changes_state && exists) {
    change_state(command, found->second, statement);
  } else if ((verb == "snapshot" || verb == "clone_snapshot" || verb == "clone_table_schema") &&
             command.arguments.size() > 1) {
    copy(command, key, statement);
  } else if (verb == "create_namespace") {
    create_namespace(command, statement);
  } else if (verb == "alter_namespace") {
    namespaces_.declare(command.arguments);
  } else if (verb == "drop_namespace") {
    awaiting_namespace_.erase(name.text);
  } else if (verb == "disable_all" || verb == "drop_all") {
    start_passage(run_ != 0);  // They ask before they act, so nothing is sure any more.
  } else if (verb.starts_with("createTable")) {
    statement.report("not-understood", command.place, "a table made through the Java API is not read",
                     "use the shell's `create`, or lint the table's `describe` output");
    name.text.clear();
  } else if (verb == "restore_snapshot") {
    statement.report("not-understood", command.place,
                     "this gives a table the rows and the families of a snapshot, which are not known",
                     "restore it in a script of its own");
    name.text.clear();
  } else if (runs_unseen_code(command, run_ == 0)) {
    statement.report(
        "not-understood", command.place,
        fmt::format("part of the script was not read: `{}` runs code that may hold any statement", verb),
        "write the statements out, or give hbplan the file that holds them");
    name.text.clear();
    finish(statement, name);
    return std::nullopt;
  } else if (verb != "get_table") {
    return std::nullopt;
  }
  finish(statement, name);
  return verb == "create" || verb == "get_table" ? Value{.kind = Kind::table, .text = name.text} : Value();
}

}  // namespace hbplan::hbase_shell
