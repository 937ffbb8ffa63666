#include "codegen/client.h"

#include <algorithm>
#include <kainjow/mustache.hpp>

#include "base/resources.h"
#include "base/template_breaks.h"
#include "codegen/part_code.h"
#include "codegen/query_code.h"
#include "key/part_traits.h"
#include "plan/part_order.h"

namespace hbplan {
namespace {

using Data = kainjow::mustache::data;

// The names in `code` that may be helpers or imports: those called, and those of types and constants.
std::set<Code> names_used(std::string_view code) {
  std::set<Code> names;
  const auto is_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  for (const char* at = code.begin(); (at = std::find_if(at, code.end(), is_word)) != code.end();) {
    const char* const end = std::find_if_not(at, code.end(), is_word);
    const bool is_member = at != code.begin() && at[-1] == '.';
    if (!is_member && (*at < 'a' || (end != code.end() && *end == '('))) names.emplace(at, end);
    at = end;
  }
  return names;
}

// Names that a query's function must not hide or overload.
std::set<Code> reserved_names(std::string_view text, const Dialect& dialect) {
  std::set<Code> names = names_used(text);
  const Code others = dialect.either(
      "rowKey clone equals finalize getClass hashCode notify notifyAll toString wait",
      "row_key bool bytes datetime hashlib list max min mmh3 object random re str timezone tuple xxhash");
  for (const std::string_view name : split(others, ' ')) names.emplace(name);
  return names;
}

Function row_key_function(const Table& table, const Dialect& dialect, const PartCode& parts) {
  Function function{dialect.either("rowKey", "row_key"),
                    {"The row key of a record."},
                    {},
                    dialect.either("byte[]", "bytes")};
  std::set<Code> names;
  std::map<FieldId, Code> values;
  bool reads_others = false;
  for (FieldId id = 0; id < table.fields.size(); ++id) {
    const Field& field = table.fields[id];
    if (!table.row_key.reads(id)) continue;
    // Python callers pass fields under the spec's names, which need not be identifiers.
    const bool is_named = dialect.is_java() || dialect.is_identifier(field.name);
    if (is_named)
      function.parameters.push_back({dialect.type_of(field), dialect.new_name(field.name, names)});
    values[id] = parts.value_of(id, is_named ? function.parameters.back().name
                                             : fmt::format("_fields[{}]", dialect.string(field.name)));
    reads_others |= !is_named;
  }
  if (!dialect.is_java()) {
    function.notes[0] += " Fields outside the key are ignored.";
    function.parameters.push_back({reads_others ? "Any" : "object", "**_fields", true});
  }
  std::vector<Code> written;
  for (size_t part = 0; part < table.row_key.parts.size(); ++part)
    written.push_back(parts.write(part, values));
  function.body = {dialect.long_call("return " + dialect.helper("key"), written)};
  return function;
}

// What the template needs for a function that reads keys back.
void add_parser(const Table& table, const Dialect& dialect, const PartCode& parts, Data& data) {
  Data parsed = Data::type::list;
  std::set<Code> names;
  std::vector<std::string> notes{"The fields that a row key holds."};
  bool all_identifiers = true;
  for (FieldId id = 0; id < table.fields.size(); ++id) {
    const std::optional<size_t> source = parts.source_of(id);
    if (!source) continue;
    const Field& field = table.fields[id];
    const FieldPart& part = *table.row_key.parts[*source].as<FieldPart>();
    Code value = parts.read(*source, fmt::format("parts[{}]", *source));
    if (field.type == FieldType::time) {
      value = dialect.either("Instant.EPOCH.plus({}, ChronoUnit.{})", "_EPOCH + timedelta({2}={0})", value,
                             parts.ticks_per_ms(id) > 1 ? "MICROS" : "MILLIS",
                             parts.ticks_per_ms(id) > 1 ? "microseconds" : "milliseconds");
    }
    if (!keeps_precision(part, table.fields))
      notes[0] += fmt::format(" {} is the start of its period.", field.name);
    if (!field.is_number() && part.padded_width() > 0)
      notes[0] += fmt::format(" {} keeps its padding.", field.name);
    const std::string_view python_type = field.type == FieldType::time ? "datetime"
                                         : field.is_number()           ? "int"
                                                                       : "str";
    Data entry;
    entry.set("name", dialect.new_name(field.name, names));
    entry.set("quoted", dialect.string(field.name));
    entry.set("type", dialect.either("{}", "{1}", dialect.type_of(field), python_type));
    entry.set("value", value);
    parsed.push_back(entry);
    all_identifiers &= dialect.is_identifier(field.name) && field.name != "int" && field.name != "str" &&
                       field.name != "datetime";
    if (!dialect.is_java() && dialect.string(field.name).ends_with(')')) data.set("untyped", true);
  }
  if (parts.may_split_wrongly())
    notes[0] += " Text that holds the separator may be split in the wrong place.";
  data.set("parses", parsed.is_non_empty_list());
  data.set("parsed", parsed);
  data.set("all_identifiers", all_identifiers);
  data.set("parse_note", join(dialect.comment_lines(notes), dialect.either("\n   * ", "\n    ")));

  std::vector<Code> patterns;
  for (size_t part = 0; part < table.row_key.parts.size(); ++part) {
    const auto* literal = table.row_key.parts[part].as<LiteralPart>();
    std::string pattern = literal == nullptr ? parts.pattern(part) : "";
    for (const char c : literal == nullptr ? "" : literal->bytes)
      pattern +=
          is_letter(c) || is_digit(c) ? std::string(1, c) : fmt::format("\\x{:02X}", static_cast<uint8_t>(c));
    patterns.push_back(dialect.either("{}", "b{}", dialect.string(pattern)));
  }
  data.set("patterns", join(patterns, ", "));
}

void add_java_names(const Table& table, std::string_view java_template, const ClientOptions& options,
                    const Dialect& dialect, Data& data) {
  Code name = options.java_class.empty() ? camel_case(table.qualifier()) + "Keys" : options.java_class;
  if (options.java_class.empty() && is_digit(name[0])) name = "Table" + name;
  std::vector<std::string_view> words{name};
  if (!options.java_package.empty()) {
    data.set("package", options.java_package);
    std::ranges::copy(split(options.java_package, '.'), std::back_inserter(words));
  }
  for (const std::string_view word : words) {
    const bool is_imported = word == name && java_template.find("." + name + ";") != std::string::npos;
    if (dialect.is_identifier(word) && !is_imported && word != "KeyFields") continue;
    throw Error(
        fmt::format("`{}` cannot name a Java class or package", abbreviate(word)),
        "use letters, digits and _, start with a letter, and avoid keywords and the classes that it uses");
  }
  data.set("class", name);
}

}  // namespace

std::string write_client(const Table& table, const ClientOptions& options) {
  const Dialect dialect(options.language);
  const PartCode parts(table, dialect);
  const std::string text(resource(fmt::format("src/codegen/{}/client.mustache", name_of(options.language))));
  std::set<Code> names = reserved_names(text, dialect);
  Data data, functions = Data::type::list;
  functions.push_back(dialect.write(row_key_function(table, dialect, parts)));
  for (const Query& query : table.queries) {
    for (const Function& function : query_functions(table, query, dialect, names))
      functions.push_back(dialect.write(function));
  }
  data.set("functions", functions);
  data.set("has_scan_bounds", table.hbase >= kScanBoundsSince);
  data.set("table", dialect.string(table.name));
  data.set("separator", dialect.bytes(table.row_key.separator));
  const std::vector<std::string> notes{
      fmt::format("Row keys and reads of the HBase table {}.", table.name),
      "Key: " + describe(table.row_key, table.fields),
      "Generated by hbplan codegen. To change it, change the spec and generate it again."};
  data.set("note",
           replace_all(join(dialect.comment_lines(notes), dialect.either("\n * ", "\n")), "* \n", "*\n"));
  add_parser(table, dialect, parts, data);
  if (dialect.is_java()) add_java_names(table, text, options, dialect, data);

  // A helper or import appears once something names it, and may name others in turn.
  kainjow::mustache::mustache source(hide_breaks(text));
  source.set_custom_escape([](const std::string& code) { return code; });
  std::string code, before;
  do {
    Data uses;
    for (const Code& name : names_used(code)) uses.set(name, true);
    Data all = data;
    all.set("uses", uses);
    before = std::exchange(code, show_breaks(source.render(all)));
  } while (code != before);
  return code;
}

}  // namespace hbplan
