#include "read/hbase_shell/commands.h"

#include "base/expect.h"
#include "base/units.h"
#include "model/names.h"
#include "model/shell_constants.h"
#include "read/hbase_shell/loaded_code.h"
#include "read/hbase_shell/table_editor.h"

namespace hbplan::hbase_shell {
namespace {

using Kind = Value::Kind;

TableName table_name(const Value& name) { return {name.text, name.place}; }
Values after_name(const Values& arguments) { return {arguments.begin() + 1, arguments.end()}; }

// A table that has only its name so far.
Table named_table(const Value& name, ShellStatement& statement) {
  Table table{.name = java_text(name.text), .span = statement.span(name.place), .hbase = statement.version};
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

std::vector<NamespaceProperty> namespace_properties(const Values& arguments) {
  std::vector<NamespaceProperty> properties;
  for (const Value& argument : arguments) {
    if (!argument.is(Kind::hash)) continue;
    const Values& items = argument.collection->items;
    for (size_t i = 0; i + 1 < items.size(); i += 2) {
      // `METHOD => 'unset'` gives the property's name as the value of NAME.
      const bool unsets = items[i].text == "NAME";
      properties.push_back({items[unsets ? i + 1 : i].text,
                            unsets ? std::nullopt : parse_integer(items[i + 1].to_text().value_or(""))});
    }
  }
  return properties;
}

void check_namespace_name(const Value& name, ShellStatement& statement) {
  const bool is_known = name.is(Kind::string) && name.text.find('{') == std::string::npos;
  if (name.raises()) statement.knows(name, "the namespace");
  if (const auto fault = is_known ? namespace_name_fault(name.text, statement.version) : std::nullopt)
    statement.refuse("illegal-name", name.place,
                     fmt::format("the namespace name `{}` {}", abbreviate(name.text), *fault),
                     "use letters, digits and `_`");
}

bool needs_its_table(std::string_view verb) {
  return verb == "disable" || verb == "enable" || verb == "drop" || verb == "truncate" || verb == "split" ||
         (verb.starts_with("alter") && verb != "alter_namespace");
}

// Returns false unless the command changes tables in a way that the script does not show.
bool report_hidden_change(std::string_view verb, ShellStatement& statement) {
  if (verb.starts_with("createTable")) {
    statement.report("not-understood", statement.whole, "a table made through the Java API is not read",
                     "use the shell's `create`, or lint the table's `describe` output");
    return true;
  }
  if (verb != "restore_snapshot") return false;
  statement.report("not-understood", statement.whole,
                   "this gives a table the rows and the families of a snapshot, which are not known",
                   "restore it in a script of its own");
  return true;
}

}  // namespace

bool Commands::has_constant(std::string_view name) const { return is_shell_constant(name, version_); }

ShellStatement Commands::start_statement(Place place) {
  return {{.source = source_, .version = version_, .budget = heap_, .runner = "the shell", .whole = place},
          heap_};
}

void Commands::add_described(const Values& arguments) {
  expect(!arguments.empty());
  const Value& name = arguments[0];
  ShellStatement statement = start_statement(name.place);
  statement.is_described = true;
  Table table = named_table(name, statement);
  TableEditor(table, statement).create(after_name(arguments), name.place);
  catalog_.add_existing(table_name(name), std::move(table), statement);
  catalog_.finish(statement, name.text);
}

void Commands::clone(std::string_view verb, const Values& arguments, ShellStatement& statement) {
  const TableName from = table_name(arguments[0]);
  const Table* original = verb == "clone_snapshot" ? catalog_.find_snapshot(from) : catalog_.find(from);
  if (original != nullptr) heap_.charge(copying_cost(*original));
  Table table = original != nullptr ? *original
                                    : Table{.hbase = version_,
                                            .splits = {.kind = Splits::Kind::unknown},
                                            .is_partial = true,
                                            .is_defined_elsewhere = true};
  const Table named = named_table(arguments[1], statement);
  table.name = named.name;
  table.span = named.span;
  table.has_known_name = named.has_known_name;
  if (table.is_defined_elsewhere) {
    table.has_unknown_values = true;
    statement.report("not-understood", statement.whole,
                     fmt::format("`{}` is a copy of `{}`, whose families and settings are not known",
                                 abbreviate(table.name), abbreviate(java_text(from.key()))),
                     "give the `describe` output of the table instead");
  }
  if (verb == "clone_table_schema" && !arguments.back().is_truthy())
    table.splits = {.kind = Splits::Kind::none};
  catalog_.add_copy(table_name(arguments[1]), std::move(table), statement);
}

bool Commands::change_definition(std::string_view verb, const Values& arguments, ShellStatement& statement) {
  const TableName name = table_name(arguments[0]);
  if (verb == "create") {
    Table table = named_table(arguments[0], statement);
    TableEditor(table, statement).create(after_name(arguments), statement.whole);
    catalog_.create(name, std::move(table), statement);
  } else if (verb == "alter" || verb == "alter_async") {
    const auto alteration = [&](Table& table) {
      TableEditor editor(table, statement);
      editor.alter(after_name(arguments), statement.whole);
      return editor.keeps_regions_open();
    };
    Table stand_in = catalog_.find(name) != nullptr ? Table() : named_table(arguments[0], statement);
    catalog_.alter(name, std::move(stand_in), alteration, statement);
  } else if (verb == "snapshot" && arguments.size() > 1) {
    catalog_.take_snapshot(name, arguments[1].text, statement);
  } else if ((verb == "clone_snapshot" || verb == "clone_table_schema") && arguments.size() > 1) {
    clone(verb, arguments, statement);
  } else {
    return false;
  }
  return true;
}

bool Commands::change_state(std::string_view verb, const TableName& name, ShellStatement& statement) {
  if (verb == "disable_all" || verb == "drop_all") {
    // The shell asks the user before it acts, so after these it is not known which tables exist.
    catalog_.start_passage(catalog_.is_one_run());
    return true;
  }
  if (catalog_.find(name) == nullptr) return false;
  if (verb == "disable" || verb == "enable") {
    catalog_.set_enabled(name, verb == "enable", statement);
  } else if (verb == "split") {
    catalog_.split(name, statement);
  } else if (verb == "truncate") {
    catalog_.truncate(name, statement);
  } else if (verb == "drop") {
    catalog_.drop(name, statement);
  } else {
    return false;
  }
  return true;
}

bool Commands::change_namespace(std::string_view verb, const Values& arguments, ShellStatement& statement) {
  const Value& name = arguments[0];
  if (verb == "create_namespace") {
    check_namespace_name(name, statement);
    catalog_.create_namespace(name.text, namespace_properties(arguments), statement);
  } else if (verb == "alter_namespace") {
    catalog_.alter_namespace(name.text, namespace_properties(arguments));
  } else if (verb == "drop_namespace") {
    catalog_.drop_namespace(name.text);
  } else {
    return false;
  }
  return true;
}

std::optional<Value> Commands::run(const ruby::ShellCommand& command) {
  if (command.arguments.empty()) return std::nullopt;
  const std::string_view verb = command.name;
  ShellStatement statement = start_statement(command.place);
  statement.is_conditional = command.is_conditional;
  statement.is_rescued = command.is_rescued;
  ruby::ShellCommand shown = command;  // An unknown name is shown as the code that computes it.
  Value& first = shown.arguments[0];
  if (first.is(Kind::unknown) && first.text.empty())
    first.text = abbreviate(statement.span(first.place).text().substr(0, 200));
  const TableName name = table_name(first);
  const std::optional<bool> exists =
      first.is_known() ? catalog_.surely_exists(name, statement) : std::nullopt;
  if (verb == "exists") return exists ? std::optional(Value::of_boolean(*exists)) : std::nullopt;
  catalog_.note_lost_rows(verb, name, statement);

  if (!exists.value_or(true) && needs_its_table(verb)) {
    if (!command.is_rescued)
      statement.refuse("wrong-order", name.place,
                       fmt::format("`{}` has been dropped", abbreviate(name.key())), "create it first");
    catalog_.finish(statement, name.text);
    return Value();
  }
  if (change_definition(verb, shown.arguments, statement) || change_state(verb, name, statement) ||
      change_namespace(verb, shown.arguments, statement) || verb == "get_table") {
    catalog_.finish(statement, name.text);
    return verb == "create" || verb == "get_table" ? Value{.kind = Kind::table, .text = name.text} : Value();
  }
  if (report_hidden_change(verb, statement)) {
    catalog_.finish(statement, "");
    return Value();
  }
  if (runs_unseen_code(shown, !catalog_.is_one_run())) {
    statement.report(
        "not-understood", command.place,
        fmt::format("part of the script was not read: `{}` runs code that may hold any statement", verb),
        "write the statements out, or give hbplan the file that holds them");
    catalog_.finish(statement, "");
  }
  return std::nullopt;
}

}  // namespace hbplan::hbase_shell
