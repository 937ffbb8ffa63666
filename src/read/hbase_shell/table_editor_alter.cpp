// What only `alter` reads: its methods, REOPEN_REGIONS and coprocessors.
#include <algorithm>

#include "base/text.h"
#include "model/coprocessors.h"
#include "model/shell_constants.h"
#include "model/stored_form.h"
#include "read/hbase_shell/attribute_values.h"
#include "read/hbase_shell/table_editor.h"

namespace hbplan::hbase_shell {
namespace {

using Kind = Value::Kind;

std::vector<std::string_view> alter_methods(HBaseVersion version) {
  std::vector<std::string_view> methods{"delete", "table_att_unset"};
  if (version >= HBaseVersion{2, 0}) methods.emplace_back("table_conf_unset");
  if (version >= HBaseVersion{2, 5}) methods.emplace_back("table_remove_coprocessor");
  return methods;
}

}  // namespace

void TableEditor::alter(const Values& arguments, Place place) {
  if (arguments.empty())
    statement_.refuse("bad-argument", place, "`alter` needs something to change",
                      "name a family or an attribute");
  for (const Value& argument : arguments) {
    if (!accepts(argument, place)) continue;
    const Value *method = entry(argument, "METHOD"), *doomed = entry(argument, "delete");
    if (const Value* reopens = entry(argument, "REOPEN_REGIONS");
        reopens != nullptr && doomed == nullptr && is_shell_constant("REOPEN_REGIONS", statement_.version))
      read_reopening(*reopens);
    if (doomed != nullptr) {
      Collection hash{{Value::of_string("NAME"), *doomed}};
      apply_method(hash, Value::of_string("delete"));
    } else if (method != nullptr && method->text != "table_att") {
      apply_method(*argument.collection, *method);
    } else if (method == nullptr && (argument.is(Kind::string) || entry(argument, "NAME") != nullptr)) {
      edit_family(argument, true);
    } else {
      read_attributes(*argument.collection, table_.options, Level::table, true);
    }
  }
  if (table_.families.empty() && !table_.is_partial)
    statement_.refuse("bad-argument", place, "it would leave the table with no family",
                      "drop the table instead");
}

void TableEditor::read_reopening(const Value& value) {
  if (!statement_.knows(value, "REOPEN_REGIONS")) return;
  const std::string word = to_lower(value.to_text().value_or(""));
  if (value.is(Kind::string) && (word == "true" || word == "false")) {
    keeps_regions_open_ = word == "false" ? std::optional(value.place) : std::nullopt;
    return;
  }
  Finding& finding =
      statement_.refuse("bad-argument", value.place, "REOPEN_REGIONS must be the string 'true' or 'false'",
                        "write one of them, in quotes");
  if (value.is(Kind::boolean) && finding.span.text() == word)
    finding.fix = Fix{.edits = {{finding.span, "'" + word + "'"}}};
}

void TableEditor::apply_method(Collection& hash, const Value& method) {
  const std::vector<std::string_view> methods = alter_methods(statement_.version);
  if (!statement_.expect(method, Kind::string, "METHOD")) return;
  const bool by_class = method.text == "table_remove_coprocessor";
  const Value* names = hash.find(Value::of_string(by_class ? "CLASSNAME" : "NAME"));
  if (std::find(methods.begin(), methods.end(), method.text) == methods.end()) {
    statement_.refuse("bad-argument", method.place,
                      fmt::format("`alter` has no METHOD `{}` in HBase {}", abbreviate(method.text),
                                  statement_.version.text()),
                      suggest(method.text, methods));
    return;
  }
  if (names == nullptr)
    statement_.refuse("bad-argument", method.place,
                      fmt::format("this METHOD needs a {}", by_class ? "CLASSNAME" : "NAME"));
  for (const Value& name : names != nullptr ? statement_.heap.flatten({*names}) : Values()) {
    if (statement_.expect(name, Kind::string, "what to remove")) {
      remove(method.text, name);
    } else {
      table_.has_unknown_values = true;
    }
  }
}

void TableEditor::remove(std::string_view method, const Value& name) {
  Attributes& options = table_.options;
  statement_.heap.charge(table_.families.size() + options.metadata.size() + options.configuration.size());
  const Removal removal{java_text(name.text), statement_.span(name.place)};
  if (method == "delete") {
    table_.deleted_families.push_back(removal);
    const bool is_removed =
        std::erase_if(table_.families, [&](const Family& family) { return family.name == removal.name; }) > 0;
    if (!is_removed && !table_.is_partial)
      statement_.report("wrong-order", name.place,
                        fmt::format("the table has no family `{}` to delete", abbreviate(name.text)),
                        "check the name");
    return;
  }
  if (method == "table_remove_coprocessor") {  // A class that is not there is no error.
    options.removed.push_back({coprocessor_text(trim(removal.name)), removal.span});
    return remove_coprocessor(trim(removal.name), options);
  }
  options.removed.push_back(removal);
  bool was_there = options.find(name.text) != nullptr || name.text == "SPLITS_FILE" ||
                   name.text.starts_with("hbase.store.file-tracker");
  options.unset(name.text);
  was_there = remove_setting(options.metadata, name.text) || was_there;
  if (has_one_settings_map(Level::table, statement_.version))
    was_there = remove_setting(options.configuration, name.text) || was_there;
  if (!was_there && !table_.is_partial)
    statement_.refuse("wrong-order", name.place,
                      fmt::format("the table has no `{}` to unset", abbreviate(name.text)), "check the name");
}

void TableEditor::add_coprocessor_from(const Value& value) {
  std::optional<std::string> text = read_coprocessor(value, statement_);
  if (!text) return mark_unknown();
  if (const std::string name = coprocessor_class(*text); coprocessors_of(table_.options).contains(name)) {
    statement_.refuse("wrong-order", value.place,
                      fmt::format("the table has `{}` already", abbreviate(name, 100)), "remove it first");
  }
  add_coprocessor(std::move(*text), statement_.span(value.place), table_.options);
}

}  // namespace hbplan::hbase_shell
