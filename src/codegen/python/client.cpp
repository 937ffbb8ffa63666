#include "codegen/python/client.h"

#include <algorithm>

#include "codegen/client_code.h"
#include "codegen/python/dialect.h"
#include "codegen/words.h"

namespace hbplan {
namespace {

Code write_def(const Function& function, const PythonDialect& python) {
  std::vector<Code> parameters;
  for (const Parameter& parameter : function.parameters) {
    if (!parameter.positional && std::ranges::count(parameters, "*") == 0) parameters.emplace_back("*");
    parameters.push_back(parameter.name + ": " + parameter.type);
  }
  const std::vector<std::string> lines = comment_lines(function.notes);
  const Code docstring = fmt::format(R"("""{}{}""")", join(lines, "\n"), lines.size() > 1 ? "\n" : "");
  const Code head = python.long_call("def " + function.name, parameters);
  const Code body = replace_all("\n" + docstring + "\n" + join(function.body, "\n"), "\n", "\n    ");
  return replace_all(fmt::format("{} -> {}:{}", head, function.result, body), "\n    \n", "\n\n");
}

// One entry of the dict that `parse_key` returns.
View entry_view(const ParsedField& parsed, const PythonDialect& python) {
  const Field& field = *parsed.field;
  View view;
  view.set("name", parsed.name).set("quoted", python.string(field.name));
  switch (field.type) {
    case FieldType::string:
    case FieldType::floating: return view.set("type", "str").set("value", parsed.value);
    case FieldType::integer: return view.set("type", "int").set("value", parsed.value);
    case FieldType::time: break;
  }
  const std::string_view unit = ticks_per_ms(field) > 1 ? "microseconds" : "milliseconds";
  return view.set("type", "datetime")
      .set("value", fmt::format("_EPOCH + timedelta({}={})", unit, parsed.value));
}

// The dict's type is a TypedDict class if each name can be an attribute that hides no type. Otherwise it is a
// call of TypedDict, whose keys must be literals, and failing that a plain dict.
void choose_dict_type(const std::vector<ParsedField>& fields, const PythonDialect& python, View& view) {
  bool all_identifiers = true, all_literals = true;
  for (const ParsedField& parsed : fields) {
    const std::string& name = parsed.field->name;
    all_identifiers &= python.is_identifier(name) && name != "int" && name != "str" && name != "datetime";
    all_literals &= PythonDialect::has_literal(name);
  }
  view.flag("all_identifiers", all_identifiers).flag("untyped", !all_literals);
}

}  // namespace

std::string write_python_client(const Table& table) {
  const PythonDialect python;
  const ClientCode client = compose_client(table, python);

  std::vector<View> functions, entries;
  for (const Function& function : client.functions)
    functions.push_back(View().set("code", write_def(function, python)));
  for (const ParsedField& parsed : client.parsed) entries.push_back(entry_view(parsed, python));
  std::vector<Code> patterns;
  for (const std::string& pattern : client.part_patterns) patterns.push_back("b" + python.string(pattern));

  View view;
  view.set("note", join(comment_lines(client.notes), "\n"))
      .set("table", python.string(table.name))
      .set("separator", python.bytes(table.row_key.separator))
      .set("functions", functions)
      .set("patterns", join(patterns, ", "))
      .flag("parses", !entries.empty())
      .set("parsed", entries)
      .set("parse_note", join(comment_lines({client.parse_note}), "\n    "));
  choose_dict_type(client.parsed, python, view);
  return render_client(python, view);
}

}  // namespace hbplan
