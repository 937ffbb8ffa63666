#include "codegen/java/client.h"

#include <algorithm>

#include "base/resources.h"
#include "codegen/client_code.h"
#include "codegen/java/dialect.h"
#include "codegen/words.h"

namespace hbplan {
namespace {

// The lines of a Javadoc comment, each but the first after `indent` and a star.
std::string javadoc_lines(const std::vector<std::string>& paragraphs, const std::string& indent) {
  return replace_all(join(comment_lines(paragraphs, "<p>"), "\n" + indent + " * "), "* \n", "*\n");
}

Code write_method(const Function& function, const JavaDialect& java) {
  std::vector<Code> parameters;
  for (const Parameter& parameter : function.parameters)
    parameters.push_back(parameter.type + " " + parameter.name);
  const std::string notes = javadoc_lines(function.notes, "");
  const Code comment = notes.find('\n') == std::string::npos ? fmt::format("/** {} */", notes)
                                                             : fmt::format("/**\n * {}\n */", notes);
  const Code head =
      java.long_call(fmt::format("public static {} {}", function.result, function.name), parameters);
  const Code body = replace_all("\n" + join(function.body, ";\n") + ";", "\n", "\n  ");
  return "  " + replace_all(fmt::format("{}\n{} {{{}\n}}", comment, head, body), "\n", "\n  ");
}

View member_view(const ParsedField& parsed, const JavaDialect& java) {
  const Field& field = *parsed.field;
  const Code value = field.type == FieldType::time
                         ? fmt::format("Instant.EPOCH.plus({}, ChronoUnit.{})", parsed.value,
                                       ticks_per_ms(field) > 1 ? "MICROS" : "MILLIS")
                         : parsed.value;
  return View().set("name", parsed.name).set("type", java.parameter_type(field)).set("value", value);
}

Code default_class_name(const Table& table) {
  const Code name = camel_case(table.qualifier()) + "Keys";
  return is_digit(name[0]) ? "Table" + name : name;
}

void check_java_names(const std::string& package, const Code& class_name, const JavaDialect& java) {
  std::vector<std::string_view> words{class_name};
  if (!package.empty()) std::ranges::copy(split(package, '.'), std::back_inserter(words));
  const bool hides_import = resource(java.template_path()).find("." + class_name + ";") != std::string::npos;
  for (const std::string_view word : words) {
    if (java.is_identifier(word) && word != "KeyFields" && !(word == class_name && hides_import)) continue;
    throw Error(
        fmt::format("`{}` cannot name a Java class or package", abbreviate(word)),
        "use letters, digits and _, start with a letter, and avoid keywords and the classes that it uses");
  }
}

}  // namespace

std::string write_java_client(const Table& table, const std::string& package, const std::string& class_name) {
  const JavaDialect java(table.hbase);
  const ClientCode client = compose_client(table, java);
  const Code name = class_name.empty() ? default_class_name(table) : class_name;
  check_java_names(package, name, java);

  std::vector<View> methods, members;
  for (const Function& function : client.functions)
    methods.push_back(View().set("code", write_method(function, java)));
  for (const ParsedField& parsed : client.parsed) members.push_back(member_view(parsed, java));
  std::vector<Code> patterns;
  for (const std::string& pattern : client.part_patterns) patterns.push_back(java.string(pattern));

  View view;
  view.set("package", package)
      .set("class", name)
      .set("note", javadoc_lines(client.notes, ""))
      .set("table", java.string(table.name))
      .set("separator", java.bytes(table.row_key.separator))
      .set("functions", methods)
      .flag("has_scan_bounds", java.has_scan_bounds())
      .set("patterns", join(patterns, ", "))
      .flag("parses", !members.empty())
      .set("parsed", members)
      .set("parse_note", javadoc_lines({client.parse_note}, "  "));
  return render_client(java, view);
}

}  // namespace hbplan
