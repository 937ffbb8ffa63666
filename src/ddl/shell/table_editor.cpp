#include "ddl/shell/table_editor.h"

#include <algorithm>

#include "base/units.h"
#include "ddl/shell/attribute_values.h"
#include "ddl/shell/constants.h"
#include "ddl/shell/split_options.h"

namespace hbplan {
namespace {

using Kind = Value::Kind;

const Value* entry(const Value& hash, const char* key) {
  return hash.is(Kind::hash) ? hash.collection->find(Value::of_string(key)) : nullptr;
}

bool remove_setting(std::vector<Setting>& settings, std::string_view name) {
  return std::erase_if(settings, [&](const Setting& setting) { return setting.name == name; }) > 0;
}

// HBase numbers coprocessors from 1, after the highest so far.
std::string next_coprocessor_key(const std::vector<Setting>& metadata) {
  constexpr std::string_view kPrefix = "coprocessor$";
  int64_t highest = 0;
  for (const Setting& setting : metadata) {
    if (setting.name.starts_with(kPrefix))
      highest = std::max(highest, parse_integer(setting.name.substr(kPrefix.size(), 9)).value_or(0));
  }
  return fmt::format("{}{}", kPrefix, highest + 1);
}

}  // namespace

Family* TableEditor::find_family(const std::string& name) {
  statement_.heap.charge(table_.families.size());
  const auto found = std::find_if(table_.families.begin(), table_.families.end(),
                                  [&](const Family& family) { return family.name == name; });
  return found == table_.families.end() ? nullptr : &*found;
}

// Whether the argument is a string or a hash that still holds what was written in it.
bool TableEditor::accepts(const Value& argument, Place statement) {
  if (!statement_.knows(argument, "part of the table")) {
    table_.is_partial = true;
    return false;
  }
  if (!argument.is(Kind::hash)) return statement_.expect(argument, Kind::string, "a family's name");
  Collection& hash = *argument.collection;
  if (hash.used_at && !hash.items.empty()) {
    statement_.report(
        "reused-hash", statement,
        fmt::format("the hash from line {} is empty here: the statement at line {} took its keys out",
                    statement_.span(argument.place).line(), statement_.span(*hash.used_at).line()));
    return false;
  }
  hash.used_at = statement;
  for (const Value& key : hash.repeated_keys) {
    statement_.report(
        "ignored-attribute", key.place,
        fmt::format("{} is given twice in one hash, and the first is lost", abbreviate(key.text)),
        key.text == "NAME" ? "put each family in braces of its own" : "remove one");
  }
  return true;
}

void TableEditor::create(const Values& arguments, Place place) {
  table_.splits = {.kind = statement_.is_described ? Splits::Kind::unknown : Splits::Kind::none};
  for (const Value& argument : statement_.heap.flatten(arguments)) {
    if (argument.is(Kind::nil)) continue;
    // What is not known may hold split keys, unless it is a string.
    if (!argument.is_known() && argument.text.empty()) table_.splits = {.kind = Splits::Kind::unknown};
    if (!accepts(argument, place)) continue;
    if (argument.is(Kind::string) || entry(argument, "NAME") != nullptr) {
      edit_family(argument, false);
      continue;
    }
    if (const Value* method = entry(argument, "METHOD"); method != nullptr && method->text != "table_att")
      statement_.refuse("bad-argument", method->place, "`create` has no METHOD but 'table_att'", "remove it");
    if (std::optional<Splits> splits = read_split_options(*argument.collection, statement_)) {
      if (table_.splits.span) {
        statement_.report("ignored-attribute", {table_.splits.span.offset, table_.splits.span.end()},
                          "the shell ignores these splits, because a later hash gives others",
                          "give the splits once");
      }
      table_.splits = std::move(*splits);
    }
    read_attributes(*argument.collection, table_.options, Level::table, false);
  }
  if (table_.families.empty() && !table_.is_partial && !statement_.is_refused) {
    const std::string_view name = table_.span.text();
    const bool is_joined = std::count(name.begin(), name.end(), name.empty() ? '\'' : name[0]) > 2 &&
                           name.find_first_of("'\"") == 0;
    statement_.refuse("bad-argument", place, "the table has no family",
                      is_joined ? "add a comma after the name: Ruby joins strings that stand side by side"
                                : "name one after the table, as `'d'` or `{NAME => 'd'}`");
  }
}

void TableEditor::alter(const Values& arguments, Place place) {
  if (arguments.empty())
    statement_.refuse("bad-argument", place, "`alter` needs something to change",
                      "name a family or an attribute");
  for (const Value& argument : arguments) {
    if (!accepts(argument, place)) continue;
    const Value *method = entry(argument, "METHOD"), *doomed = entry(argument, "delete");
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
  if (table_.families.empty() && has_all_families_ && !table_.is_partial)
    statement_.refuse("bad-argument", place, "it would leave the table with no family",
                      "drop the table instead");
}

void TableEditor::apply_method(Collection& hash, const Value& method) {
  const std::vector<std::string_view> methods{"delete", "table_att_unset", "table_conf_unset",
                                              "table_remove_coprocessor"};
  if (!statement_.expect(method, Kind::string, "METHOD")) return;
  const bool by_class = method.text == "table_remove_coprocessor";
  const Value* names = hash.find(Value::of_string(by_class ? "CLASSNAME" : "NAME"));
  if (std::find(methods.begin(), methods.end(), method.text) == methods.end()) {
    statement_.refuse("bad-argument", method.place,
                      fmt::format("`alter` has no METHOD `{}`", abbreviate(method.text)),
                      suggest(method.text, methods));
    return;
  }
  if (names == nullptr)
    statement_.refuse("bad-argument", method.place,
                      fmt::format("this METHOD needs a {}", by_class ? "CLASSNAME" : "NAME"));
  for (const Value& name : names != nullptr ? statement_.heap.flatten({*names}) : Values()) {
    if (!statement_.expect(name, Kind::string, "what to remove")) continue;
    Attributes& options = table_.options;
    statement_.heap.charge(table_.families.size() + options.metadata.size() + options.configuration.size());
    if (method.text == "delete") {
      const bool is_removed =
          std::erase_if(table_.families, [&](const Family& family) { return family.name == name.text; }) > 0;
      if (!is_removed && has_all_families_ && !table_.is_partial)
        statement_.report("wrong-order", name.place,
                          fmt::format("the table has no family `{}` to delete", abbreviate(name.text)),
                          "check the name");
    } else if (by_class) {
      std::erase_if(options.metadata, [&](const Setting& setting) {
        return setting.value.find("|" + name.text + "|") != std::string::npos;
      });
    } else {
      const bool was_set = options.find(name.text) != nullptr;
      options.unset(name.text);
      const bool in_metadata = remove_setting(options.metadata, name.text),
                 in_configuration = remove_setting(options.configuration, name.text);
      const bool is_implied = name.text == "SPLITS_FILE" || name.text.starts_with("hbase.store.file-tracker");
      if (!was_set && !in_metadata && !in_configuration && !is_implied && !table_.is_partial)
        statement_.refuse("wrong-order", name.place,
                          fmt::format("the table has no `{}` to unset", abbreviate(name.text)),
                          "check the name");
    }
  }
}

void TableEditor::edit_family(const Value& argument, bool is_alter) {
  const Value& name = argument.is(Kind::string) ? argument : *entry(argument, "NAME");
  if (!statement_.expect(name, Kind::string, "a family's name")) {
    table_.is_partial = true;
    return;
  }
  Family* family = find_family(java_text(name.text));
  const bool may_hold_cells = is_alter && (family != nullptr || !has_all_families_);
  if (family != nullptr && !is_alter) {
    statement_.report("repeated-family", name.place,
                      fmt::format("the family `{}` is given twice, and {}", abbreviate(name.text),
                                  argument.is(Kind::string) ? "this one replaces the first with the defaults"
                                                            : "the shell makes one of the two"));
    if (argument.is(Kind::string)) family->attributes = Attributes(Level::family);
  }
  if (family == nullptr)
    family = &table_.families.emplace_back(
        Family{.name = java_text(name.text), .span = statement_.span(name.place)});
  if (argument.is(Kind::string)) return;
  Attributes& attributes = family->attributes;
  const int64_t old_ttl = attributes.number("TTL"), old_least = attributes.number("MIN_VERSIONS");
  read_attributes(*argument.collection, attributes, Level::family, is_alter);
  const Value *ttl = entry(argument, "TTL"), *versions = entry(argument, "VERSIONS");
  if (versions != nullptr && versions->is_known() && attributes.number("VERSIONS") < old_least &&
      attributes.number("MIN_VERSIONS") < old_least) {
    statement_.refuse("bad-argument", versions->place,
                      fmt::format("it sets VERSIONS first, while MIN_VERSIONS is still {}", old_least),
                      "lower MIN_VERSIONS in a statement of its own, before this one");
  }
  if (const int64_t seconds = attributes.number("TTL");
      may_hold_cells && ttl != nullptr && seconds > 0 && seconds < old_ttl) {
    statement_.report("alter-shortens-ttl", ttl->place,
                      fmt::format("cells of `{}` older than {} vanish at once, also those already written",
                                  abbreviate(name.text), format_duration(seconds * kSecondMs)));
  }
}

void TableEditor::set(const AttributeDefinition& definition, const Value& key, const Value& value,
                      Attributes& attributes) {
  if (std::optional<std::string> text = read_shell_value(definition, value, statement_)) {
    attributes.set({&definition, std::move(*text), statement_.span(key.place), statement_.span(value.place)});
  } else {
    attributes.unset(definition.name);
    table_.is_partial = true;
  }
}

void TableEditor::read_attributes(Collection& hash, Attributes& attributes, Level level, bool is_alter) {
  const Values& items = hash.items;
  std::vector<size_t> maps;
  for (size_t i = 0; i < items.size(); i += 2) {
    const Value &key = items[i], &value = items[i + 1];
    statement_.heap.charge(10 + attributes.metadata.size());
    if (!statement_.knows(key, "part of the table")) {
      table_.is_partial = true;
      if (level == Level::table && !is_alter) table_.splits = {.kind = Splits::Kind::unknown};
      continue;
    }
    const std::string_view name = key.is(Kind::string) ? std::string_view(key.text) : "";
    const AttributeDefinition* definition = find_attribute(level, name);
    const bool is_read_elsewhere =
        name == "NAME" || name == "ENCRYPTION_KEY" || (is_alter && name == "REOPEN_REGIONS") ||
        (level == Level::table && (name == "METHOD" || (!is_alter && is_split_option(name))));
    if (definition != nullptr && (definition->exists_in(statement_.version) || statement_.is_described)) {
      set(*definition, key, value, attributes);
    } else if (name == "METADATA" || name == "CONFIGURATION") {
      maps.push_back(i);
    } else if (is_read_elsewhere) {
      continue;
    } else if (statement_.is_described) {
      attributes.metadata.push_back(
          {java_text(key.text), java_text(value.text), statement_.span(value.place)});
    } else if (is_alter && level == Level::table && to_lower(name).find("coprocessor") != std::string::npos) {
      if (statement_.knows(value, "the coprocessor") && value.is(Kind::string))
        attributes.metadata.push_back({next_coprocessor_key(attributes.metadata),
                                       java_text(std::string(trim(value.text))),
                                       statement_.span(value.place)});
    } else if (!value.raises() || statement_.knows(value, name)) {
      report_ignored(key, level, is_alter);
    }
  }
  // The shell applies them last, so METADATA overrides an attribute of the same name.
  for (const size_t i : maps) read_settings(items[i], items[i + 1], attributes, level);
}

void TableEditor::read_settings(const Value& key, const Value& hash, Attributes& attributes, Level level) {
  if (hash.is(Kind::nil)) return;
  if (!statement_.expect(hash, Kind::hash, key.text)) {
    table_.is_partial = true;
    return;
  }
  const bool is_metadata = key.text == "METADATA";
  const bool has_one_map = level == Level::table && statement_.version.major >= 2;
  std::vector<Setting>& settings = is_metadata ? attributes.metadata : attributes.configuration;
  const Values& items = hash.collection->items;
  for (size_t i = 0; i < items.size(); i += 2) {
    const Value &name = items[i], &value = items[i + 1];
    statement_.heap.charge(10 + attributes.metadata.size() + attributes.configuration.size());
    if (!statement_.knows(name, "a setting") || !statement_.knows(value, "a setting")) {
      table_.is_partial = true;
      continue;
    }
    const std::string text = java_text(value.to_text().value_or(""));
    if (const AttributeDefinition* definition =
            is_metadata || has_one_map ? find_attribute(level, name.text) : nullptr) {
      if (text.empty()) attributes.unset(name.text);
      if (!text.empty())
        set(*definition, name, {.kind = Kind::string, .text = text, .place = value.place}, attributes);
      continue;
    }
    remove_setting(settings, name.text);
    if (has_one_map) remove_setting(is_metadata ? attributes.configuration : attributes.metadata, name.text);
    if (!text.empty()) settings.push_back({java_text(name.text), text, statement_.span(value.place)});
  }
}

void TableEditor::report_ignored(const Value& key, Level level, bool is_alter) {
  const std::string name = key.to_text().value_or("");
  const std::vector<std::string_view> keys = shell_keys(level, statement_.version);
  const std::vector<std::string_view> others =
      shell_keys(level == Level::family ? Level::table : Level::family, statement_.version);
  std::string message = fmt::format("the shell ignores `{}`", abbreviate(name)),
              help = suggest(to_upper(name), keys);
  if (key.is(Kind::symbol)) {
    message += ": written this way it is a symbol, which matches no key";
    help = fmt::format("write `{} => ...`", abbreviate(to_upper(name)));
  } else if (is_alter && is_split_option(name)) {
    message += ": `alter` cannot split a table";
    help = "use `split`, or create the table with its splits";
  } else if (std::find(others.begin(), others.end(), name) != others.end()) {
    message += level == Level::table   ? " outside a family"
               : is_split_option(name) ? " inside a family, so it does not split the table"
                                       : " inside a family";
    help = level == Level::table ? "move it into the braces that hold the family's NAME"
                                 : "close the family's braces first, and put it in a hash of its own";
  } else if (to_lower(name).find("coprocessor") != std::string::npos) {
    help = "add a coprocessor with `alter`, in a hash with no NAME";
  } else if (name.find('.') != std::string::npos) {
    help = "put it inside `CONFIGURATION => {...}`";
  } else if (is_shell_constant(name, statement_.version)) {
    help = fmt::format("remove it: HBase {}.x has no such attribute", statement_.version.major);
  }
  statement_.report("ignored-attribute", key.place, message, help);
}

}  // namespace hbplan
