#include "codegen/dialect.h"

#include <algorithm>

#include "base/java_literal.h"

namespace hbplan {
namespace {

constexpr size_t kLineLength = 80;  // Before indentation.

constexpr std::string_view kJavaKeywords =
    "abstract assert boolean break byte case catch char class const continue default do double else enum "
    "extends "
    "false final finally float for goto if implements import instanceof int interface long native new null "
    "package "
    "private protected public return short static strictfp super switch synchronized this throw throws "
    "transient "
    "true try void volatile while yield";
// Linters refuse the last three, which look like digits.
constexpr std::string_view kPythonKeywords =
    "False None True and as assert async await break class continue def del elif else except finally for "
    "from "
    "global if import in is lambda nonlocal not or pass raise return try while with yield l I O";

bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

std::string keep_words(std::string_view text) {
  std::string words;
  for (const char c : text) words += is_alphanumeric(c) ? c : ' ';
  return std::string(trim(words));
}

std::string harmless(std::string_view text) {
  std::string safe;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_byte_escape =
        text[i] == '\\' && decode_escapes(text.substr(i, 4)).size() == 1 && i + 3 < text.size();
    safe += is_byte_escape ? "\\" : to_string_binary(text.substr(i, 1), "\"*<>&@");
  }
  return safe;
}

}  // namespace

std::string camel_case(std::string_view text) {
  const std::string words = keep_words(text);
  std::string name;
  for (const std::string_view word : split(words, ' ')) {
    if (!word.empty())
      name += to_upper(word.substr(0, 1)) + (word == to_upper(word) ? to_lower(word) : Code(word)).substr(1);
  }
  return name;
}

Code Dialect::helper(std::string_view name) const {
  if (!is_java_) return "_" + Code(name);
  return name[0] + camel_case(name).substr(1);
}

Code Dialect::call(std::string_view helper_name, const std::vector<Code>& arguments) const {
  return fmt::format("{}({})", helper(helper_name), join(arguments, ", "));
}

Code Dialect::long_call(const Code& before, const std::vector<Code>& arguments) const {
  Code line = fmt::format("{}({})", before, join(arguments, ", "));
  if (line.size() <= kLineLength) return line;
  return either("{}(\n    {})", "{}(\n    {},\n)", before, join(arguments, ",\n    "));
}

Code Dialect::number(int64_t value) const {
  return std::to_string(value) + (is_java_ && value != static_cast<int32_t>(value) ? "L" : "");
}

Code Dialect::string(std::string_view text) const {
  Code literal = java_literal(text);
  if (is_java_ || std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return literal;
  return bytes(text) + ".decode()";
}

Code Dialect::bytes(ByteView value) const {
  const std::string escaped = to_string_binary(value, "\"");
  if (!is_java_) return fmt::format("b\"{}\"", escaped);
  if (value.empty()) return "new byte[0]";
  return escaped == value ? call("text", {java_literal(value)})
                          : fmt::format("Bytes.toBytesBinary({})", java_literal(escaped));
}

Code Dialect::type_of(const Field& field) const {
  if (field.type == FieldType::time) return either("Instant", "Time");
  return field.type == FieldType::integer ? either("long", "int | str") : either("String", "str");
}

bool Dialect::is_identifier(std::string_view name) const {
  return !name.empty() && is_letter(name[0]) &&
         std::ranges::all_of(name, [](char c) { return is_alphanumeric(c) || c == '_'; }) &&
         std::ranges::count(split(is_java_ ? kJavaKeywords : kPythonKeywords, ' '), name) == 0;
}

Code Dialect::new_name(std::string_view text, std::set<Code>& taken) const {
  Code stem = is_java_              ? camel_case(text)
              : is_identifier(text) ? Code(text)
                                    : replace_all(keep_words(text), " ", "_");
  if (stem.empty() || is_digit(stem[0])) stem = "value" + stem;
  if (is_java_) stem[0] = to_lower(stem)[0];
  Code name = is_identifier(stem) ? stem : stem + "_";
  for (int suffix = 2; !taken.insert(name).second; ++suffix) name = stem + std::to_string(suffix);
  return name;
}

std::vector<std::string> Dialect::comment_lines(const std::vector<std::string>& paragraphs) const {
  std::vector<std::string> lines;
  for (const std::string& paragraph : paragraphs) {
    if (!lines.empty()) lines.emplace_back();
    const std::string text = (is_java_ && !lines.empty() ? "<p>" : "") + harmless(paragraph);
    lines.emplace_back();
    for (const std::string_view word : split(text, ' ')) {
      if (lines.back().size() + word.size() >= kLineLength - 3 && !lines.back().empty()) lines.emplace_back();
      if (!lines.back().empty() && !word.empty()) lines.back() += ' ';
      lines.back() += word;
    }
  }
  return lines;
}

Code Dialect::write(const Function& function) const {
  std::vector<Code> parameters;
  for (const Parameter& parameter : function.parameters) {
    if (!is_java_ && !parameter.positional && std::ranges::count(parameters, "*") == 0)
      parameters.emplace_back("*");
    parameters.push_back(either("{0} {1}", "{1}: {0}", parameter.type, parameter.name));
  }
  const std::vector<std::string> lines = comment_lines(function.notes);
  const Code comment = lines.size() == 1 ? either("/** {} */", R"("""{}""")", lines[0])
                       : is_java_        ? fmt::format("/**\n * {}\n */", join(lines, "\n * "))
                                         : fmt::format("\"\"\"{}\n\"\"\"", join(lines, "\n"));
  const Code head =
      long_call(either("public static {} {}", "def {1}", function.result, function.name), parameters);
  const Code body = is_java_ ? join(function.body, ";\n") + ";" : comment + "\n" + join(function.body, "\n");
  const Code indented = replace_all("\n" + body, "\n", either("\n  ", "\n    "));
  if (!is_java_)
    return replace_all(fmt::format("{} -> {}:{}", head, function.result, indented), "\n    \n", "\n\n");
  return "  " +
         replace_all(replace_all(fmt::format("{}\n{} {{{}\n}}", comment, head, indented), "\n", "\n  "),
                     "* \n", "*\n");
}

}  // namespace hbplan
