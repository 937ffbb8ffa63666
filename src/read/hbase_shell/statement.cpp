#include "read/hbase_shell/statement.h"

#include <algorithm>

#include "base/text.h"
#include "model/shell_constants.h"

namespace hbplan::hbase_shell {
namespace {

bool is_choice(std::string_view word) {
  const auto definitions = attribute_definitions();
  return std::any_of(definitions.begin(), definitions.end(), [&](const AttributeDefinition& definition) {
    return std::any_of(definition.choices.begin(), definition.choices.end(),
                       [&](const auto& choice) { return choice.name == word; });
  });
}

void report_undefined(ShellStatement& statement, const Value& value) {
  const std::string& name = value.text;
  Finding& finding =
      statement.refuse("undefined-name", value.place, fmt::format("`{}` is not defined", abbreviate(name)));
  std::vector<std::string_view> keys = shell_keys(Level::family, statement.version);
  for (const std::string_view key : shell_keys(Level::table, statement.version)) keys.push_back(key);
  if (is_choice(to_upper(name)) || name.ends_with("Split")) {
    const bool is_flag = to_upper(name) == "TRUE" || to_upper(name) == "FALSE";
    const std::string meant = is_flag ? to_lower(name) : "'" + name + "'";
    finding.help = fmt::format("write `{}`", meant);
    if (finding.span.text() == name) finding.fix = Fix{.edits = {{finding.span, meant}}};
  } else if (name == "REGION_SPLIT_POLICY") {
    finding.help = "write `SPLIT_POLICY`, in a hash of its own after the families";
  } else if (name == "INDEX_BLOCK_ENCODING") {
    finding.help = "remove it: `describe` prints it, but `create` does not take it";
  } else if (find_attribute(Level::family, name) != nullptr ||
             find_attribute(Level::table, name) != nullptr) {
    finding.help = fmt::format("HBase {}.x does not have it", statement.version.major);
  } else if (const auto nearest = nearest_name(to_upper(name), keys)) {
    finding.help = fmt::format("did you mean `{}`?", *nearest);
  }
}

}  // namespace

bool ShellStatement::knows(const Value& value, std::string_view subject) {
  const bool is_changed = value.collection != nullptr && value.collection->changed_at;
  if (value.is_known() && !is_changed) return true;
  const bool is_bare_class = value.is(Value::Kind::path) && value.text.find('.') == std::string::npos;
  if (value.is(Value::Kind::undefined) || is_bare_class) {
    report_undefined(*this, value);
  } else if (value.is(Value::Kind::error)) {
    refuse("bad-argument", value.place, value.text);
  } else {
    const Place cause = is_changed ? *value.collection->changed_at : value.place;
    const std::string_view code = span(cause).text().substr(0, 200);
    report("not-understood", cause,
           fmt::format("{} cannot be known without running `{}`", subject,
                       abbreviate(code.substr(0, code.find('\n')))));
  }
  return false;
}

bool ShellStatement::expect(const Value& value, Value::Kind kind, std::string_view subject) {
  if (!knows(value, subject)) return false;
  if (!value.is(kind))
    refuse("bad-argument", value.place,
           fmt::format("{} must be {}, and this is {}", subject, Value{kind}.type_name(), value.type_name()));
  return value.is(kind);
}

}  // namespace hbplan::hbase_shell
