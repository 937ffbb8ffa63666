#include "read/hbase_shell/table_editor.h"

#include <algorithm>

#include "base/text.h"
#include "model/refusals.h"
#include "model/shell_constants.h"
#include "model/stored_form.h"
#include "read/hbase_shell/attribute_values.h"
#include "read/hbase_shell/split_options.h"

namespace hbplan::hbase_shell {
namespace {

using Kind = Value::Kind;

void rename_as_the_setter_does(std::string_view name, Attributes& attributes, HBaseVersion version) {
  const Attribute* given = attributes.find(name);
  if (given == nullptr) return;
  Attribute stored = as_stored(*given, version);
  attributes.unset(name);
  attributes.set(std::move(stored));
}

// Whether this version's shell sets the attribute when a hash names it.
bool shell_sets(const AttributeDefinition* definition, HBaseVersion version) {
  return definition != nullptr && definition->exists_in(version) &&
         (version >= HBaseVersion{1, 2} || !is_late_shell_key(definition->name));
}

// For the keys of a hash that are not attributes, such as NAME, METHOD and SPLITS.
bool is_read_elsewhere(std::string_view name, Level level, bool is_alter, HBaseVersion version) {
  return name == "NAME" || name == "ENCRYPTION_KEY" ||
         (is_alter && name == "REOPEN_REGIONS" && is_shell_constant(name, version)) ||
         (level == Level::table && (name == "METHOD" || (!is_alter && is_split_option(name))));
}

}  // namespace

const Value* TableEditor::entry(const Value& hash, const char* key) {
  return hash.is(Kind::hash) ? hash.collection->find(Value::of_string(key)) : nullptr;
}

Family* TableEditor::find_family(const std::string& name) {
  statement_.heap.charge(table_.families.size());
  const auto found = std::find_if(table_.families.begin(), table_.families.end(),
                                  [&](const Family& family) { return family.name == name; });
  return found == table_.families.end() ? nullptr : &*found;
}

// Whether the argument is a string or a hash that still holds what was written in it.
bool TableEditor::accepts(const Value& argument, Place statement) {
  if (!statement_.knows(argument, "part of the table")) {
    mark_unknown();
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

void TableEditor::read_splits(const Value& argument) {
  std::optional<Splits> splits = read_split_options(*argument.collection, statement_);
  if (!splits) return;
  if (table_.splits.span) {
    statement_.report("ignored-attribute", {table_.splits.span.offset, table_.splits.span.end()},
                      "the shell ignores these splits, because a later hash gives others",
                      "give the splits once");
  }
  if (splits->kind == Splits::Kind::algorithm && !has_algorithm(statement_.version, splits->algorithm)) {
    statement_.refuse(
        "bad-argument", argument.place,
        fmt::format("HBase {} has no {}", statement_.version.text(), name_of(splits->algorithm)),
        "list the keys under SPLITS");
  }
  table_.splits = std::move(*splits);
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
    read_splits(argument);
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

void TableEditor::edit_family(const Value& argument, bool is_alter) {
  const Value& name = argument.is(Kind::string) ? argument : *entry(argument, "NAME");
  if (!statement_.expect(name, Kind::string, "a family's name")) {
    mark_unknown();
    return;
  }
  Family* family = find_family(java_text(name.text));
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
  const int64_t old_least = attributes.number("MIN_VERSIONS");
  read_attributes(*argument.collection, attributes, Level::family, is_alter);
  const Value* versions = entry(argument, "VERSIONS");
  if (versions != nullptr && versions->is_known() && attributes.number("VERSIONS") < old_least &&
      attributes.number("MIN_VERSIONS") < old_least) {
    statement_.refuse("bad-argument", versions->place,
                      fmt::format("it sets VERSIONS first, while MIN_VERSIONS is still {}", old_least),
                      "lower MIN_VERSIONS in a statement of its own, before this one");
  }
}

void TableEditor::set(const AttributeDefinition& definition, const Value& key, const Value& value,
                      Attributes& attributes) {
  if (std::optional<std::string> text = read_shell_value(definition, value, statement_)) {
    attributes.set({&definition, std::move(*text), statement_.span(key.place), statement_.span(value.place)});
  } else {
    attributes.unset(definition.name);
    mark_unknown();
  }
}

void TableEditor::read_attributes(Collection& hash, Attributes& attributes, Level level, bool is_alter) {
  const Values& items = hash.items;
  std::vector<size_t> maps;
  for (size_t i = 0; i < items.size(); i += 2) {
    const Value &key = items[i], &value = items[i + 1];
    statement_.heap.charge(10 + attributes.metadata.size());
    if (!statement_.knows(key, "part of the table")) {
      mark_unknown();
      if (level == Level::table && !is_alter) table_.splits = {.kind = Splits::Kind::unknown};
      continue;
    }
    const std::string_view name = key.is(Kind::string) ? std::string_view(key.text) : "";
    const AttributeDefinition* definition = find_attribute(level, name);
    if (definition != nullptr && statement_.is_described) {
      set(*definition, key, value, attributes);
    } else if (shell_sets(definition, statement_.version)) {
      set(*definition, key, value, attributes);
      rename_as_the_setter_does(name, attributes, statement_.version);
    } else if (name == "METADATA" || name == "CONFIGURATION") {
      maps.push_back(i);
    } else if (is_read_elsewhere(name, level, is_alter, statement_.version)) {
      continue;
    } else if (statement_.is_described) {
      attributes.metadata.push_back(
          {java_text(key.text), java_text(value.text), statement_.span(value.place)});
    } else if (is_alter && level == Level::table && to_lower(name).find("coprocessor") != std::string::npos) {
      add_coprocessor_from(value);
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
    mark_unknown();
    return;
  }
  const bool is_metadata = key.text == "METADATA";
  const bool has_one_map = has_one_settings_map(level, statement_.version);
  std::vector<Setting>& settings = is_metadata ? attributes.metadata : attributes.configuration;
  const Values& items = hash.collection->items;
  for (size_t i = 0; i < items.size(); i += 2) {
    const Value &name = items[i], &value = items[i + 1];
    statement_.heap.charge(10 + attributes.metadata.size() + attributes.configuration.size());
    if (!statement_.knows(name, "a setting") || !statement_.knows(value, "a setting")) {
      mark_unknown();
      continue;
    }
    const std::string text = java_text(value.to_text().value_or(""));
    if (text.empty()) attributes.removed.push_back({java_text(name.text), statement_.span(name.place)});
    const AttributeDefinition* definition =
        is_metadata || has_one_map ? find_attribute(level, name.text) : nullptr;
    if (definition != nullptr && (definition->exists_in(statement_.version) || statement_.is_described)) {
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
  } else if (std::ranges::count(keys, name) > 0) {
    help = "put it inside `METADATA => {...}`: the shell takes it as a key only from 1.2.7";
  } else if ((is_shell_constant(name, statement_.version) && name != "VERSION") ||
             find_attribute(level, name) != nullptr) {
    help = fmt::format("remove it: HBase {} has no such attribute", statement_.version.text());
  }
  statement_.report("ignored-attribute", key.place, message, help);
}

}  // namespace hbplan::hbase_shell
