#include "ddl/text/bash_words.h"

#include "ddl/ruby/interpreter.h"
#include "ddl/text/bash_syntax.h"

namespace hbplan {
namespace {

std::string_view text_at(const Snippet& code, Place place) {
  return std::string_view(code.text()).substr(place.begin, place.end - place.begin);
}

Snippet standing_for(std::string_view text, Place place) {
  Snippet snippet;
  snippet.substitute(text, place);
  return snippet;
}

class NoShell : public RubyHost {
  std::optional<Value> run(const ShellCommand&) override { return std::nullopt; }
  [[nodiscard]] bool has_constant(std::string_view) const override { return false; }
};

}  // namespace

Snippet decode_backslashes(const Snippet& text) {
  Snippet decoded;
  const std::string_view view = text.text();
  for (size_t at = 0; at < view.size();) {
    const size_t slash = std::min(view.find('\\', at), view.size());
    decoded.append(text, at, slash);
    RubyScanner escape(view.substr(std::min(slash + 1, view.size())));
    const bool is_hex = escape.raw() == 'x' && digit_value(escape.raw(1)) < 16;
    if (is_hex || std::string_view("ntr\\").find(escape.raw()) != std::string_view::npos) {
      const std::string byte = escape.take_escape();
      // Any byte that is not UTF-8 reaches HBase as the same one, so the mark need not be kept apart.
      decoded.substitute(byte[0] == kUnknownMark ? "\xFE" : byte,
                         text.place(slash, slash + 1 + escape.offset()));
    } else {
      decoded.append(text, slash, slash + 1);
    }
    at = slash + 1 + escape.offset();
  }
  return decoded;
}

// Ruby's integers divide as the shell's do, as long as none is negative.
std::optional<std::string> BashWords::arithmetic(const Snippet& code, Place inside) {
  const std::string text = expand(code, inside, Quoting::heredoc).text();
  std::string numbers;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::max(at + 1, skip_while(text, at, is_word_character));
    const auto found = is_digit(text[at]) ? variables.end() : variables.find(text.substr(at, end - at));
    numbers += found != variables.end() && found->second.size() == 1 ? found->second[0].text()
                                                                     : text.substr(at, end - at);
    budget_.charge(numbers.size());
    at = end;
  }
  if (numbers.find_first_not_of("0123456789+-*/%() ") != std::string::npos) return std::nullopt;
  const Snippet snippet(numbers);
  NoShell host;
  try {
    const Value value = RubyInterpreter(host, budget_).run(RubyParser(snippet, true).top_statement(), false);
    return value.is(Value::Kind::integer) && value.number >= 0 ? value.to_text() : std::nullopt;
  } catch (const SyntaxFault&) {
    return std::nullopt;
  }
}

// What is between `${` and `}`, or after a bare `$`.
std::optional<Snippet> BashWords::parameter(const Snippet& code, Place inside) {
  const std::string_view text = text_at(code, inside);
  const std::string_view name =
      text.substr(0, text == "@" || text == "*" ? 1 : skip_while(text, 0, is_word_character));
  const std::string_view operation = text.substr(name.size());
  const auto found = variables.find(name == "*" ? "@" : name);
  const size_t sign = operation.starts_with(':') ? 1 : 0;
  const char kind = operation.size() > sign ? operation[sign] : '\0';
  if (found != variables.end() && found->second.empty()) return std::nullopt;
  const bool is_unset = found == variables.end() || (sign == 1 && found->second[0].text().empty());
  if (is_unset && (kind == '-' || kind == '=') && !name.empty()) {
    Snippet fallback = expand(code, {inside.begin + name.size() + sign + 1, inside.end});
    if (kind == '=') variables[std::string(name)] = {fallback};
    return fallback;
  }
  if (is_unset) return std::nullopt;
  Snippet value = found->second[0];
  if (name == "@" || name == "*" || operation == "[@]" || operation == "[*]") {
    for (size_t i = 1; i < found->second.size(); ++i) {
      value.substitute(" ", code.place(inside.begin, inside.end));
      value.append(found->second[i]);
    }
    return value;
  }
  if (operation == "^^" || operation == ",,")
    return standing_for(kind == '^' ? to_upper(value.text()) : to_lower(value.text()), {});
  return operation.empty() || kind == '-' || kind == '=' || kind == '?' ? std::optional(value) : std::nullopt;
}

// `rest` starts at a dollar sign or a backquote. Returns the offset after what it expands.
size_t BashWords::expand_dollar(const Snippet& code, Place rest, Snippet& into) {
  const std::string_view text = text_at(code, rest);
  const char next = text.size() > 1 ? text[1] : '\0';
  const bool is_bracketed = text[0] == '`' || next == '(' || next == '{';
  const size_t length = is_bracketed                     ? skip_bash_unit(text, 0)
                        : is_letter(next) || next == '_' ? skip_while(text, 1, is_word_character)
                        : is_digit(next) || std::string_view("@*#?$!").find(next) < 6 ? 2
                                                                                      : 1;
  const size_t end = rest.begin + length;
  const Place place = code.place(rest.begin, end);
  const auto inner = [&](size_t front, size_t back) {
    return Place{std::min(rest.begin + front, end), std::max(std::min(rest.begin + front, end), end - back)};
  };
  std::optional<Snippet> value;
  if (length == 1) {
    value = code.slice(rest.begin, end);
  } else if (text[0] == '`' || next == '(') {
    const Place command = inner(text[0] == '`' ? 1 : 2, 1);
    const std::optional<std::string> output = text.starts_with("$((")
                                                  ? arithmetic(code, command)
                                                  : substitute_(code.slice(command.begin, command.end));
    if (output) value = standing_for(*output, place);
  } else {
    value = parameter(code, is_bracketed ? inner(2, 1) : inner(1, 0));
  }
  if (!value) {
    into.substitute(
        kUnknownMark +
            replace_all(abbreviate(text.substr(0, std::min(length, line_end(text.substr(0, length), 0)))),
                        {&kUnknownMark, 1}, "") +
            kUnknownMark,
        place);
  } else if (!value->is_known() || find_call(value->text())) {
    into.append(*value);  // Findings belong where the statement was written.
  } else {
    into.substitute(value->text(), place);
  }
  budget_.charge(10 + (value ? value->text().size() : 0));
  return end;
}

Snippet BashWords::expand(const Snippet& code, Place word, Quoting quoting) {
  const Restore depth(depth_, depth_ + 1);
  if (depth_ > kMaxNesting) throw LimitExceeded();
  budget_.charge(word.end - word.begin);
  const std::string_view text = std::string_view(code.text()).substr(0, word.end);
  const std::string_view escapable = quoting == Quoting::heredoc ? "$`\\" : "$`\\\"";
  Snippet result;
  for (size_t at = word.begin; at < word.end;) {
    const size_t plain =
        std::min(text.find_first_of(quoting == Quoting::none ? "$`\\\"'" : "$`\\", at), word.end);
    result.append(code, at, plain);
    at = plain;
    if (at == word.end) break;
    const char c = text[at], next = at + 1 < word.end ? text[at + 1] : '\0';
    if (c == '\\') {
      const bool is_kept = quoting != Quoting::none && escapable.find(next) == std::string_view::npos;
      if (next != '\n') result.append(code, at + (is_kept ? 0 : 1), std::min(at + 2, word.end));
      at += 2;
    } else if (c == '\'' || c == '"' || (c == '$' && next == '\'' && quoting == Quoting::none)) {
      const size_t end = skip_bash_unit(text, at), first = at + (c == '$' ? 2 : 1),
                   last = std::max(first, end - 1);
      result.append(c == '"'    ? expand(code, {first, last}, Quoting::double_quotes)
                    : c == '\'' ? code.slice(first, last)
                                : decode_backslashes(code.slice(first, last)));
      at = end;
    } else {
      at = expand_dollar(code, {at, word.end}, result);
    }
  }
  return result;
}

std::vector<Snippet> BashWords::expand_list(const Snippet& code, Place word) {
  const std::string_view written = text_at(code, word);
  if (written.starts_with("\"${") && written.ends_with("[@]}\"")) {
    const auto found = variables.find(written.substr(3, written.size() - 8));
    if (found != variables.end() && !found->second.empty()) {
      for (const Snippet& item : found->second) budget_.charge(10 + item.text().size());
      return found->second;
    }
  }
  const Snippet value = expand(code, word);
  const std::string_view text = value.text();
  if (written.find_first_of("'\"") != std::string_view::npos || !value.is_known()) return {value};
  if (text.find_first_of("{*?") != std::string_view::npos)  // Braces and file patterns are not expanded.
    return {standing_for(kUnknownMark + std::string(text) + kUnknownMark, code.place(word.begin, word.end))};
  std::vector<Snippet> items;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find_first_of(" \t\r\n", at), text.size());
    if (end > at) items.push_back(value.slice(at, end));
    budget_.charge(10);
    at = end + 1;
  }
  return items;
}

}  // namespace hbplan
