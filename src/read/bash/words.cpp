#include "read/bash/words.h"

#include <algorithm>

#include "read/bash/output.h"
#include "read/text/calls.h"
#include "read/text/restore.h"

namespace hbplan::bash {
namespace {

Snippet with_blanks_between(const std::vector<Snippet>& items, Place place) {
  Snippet joined;
  for (const Snippet& item : items) {
    if (&item != items.data()) joined.substitute(" ", place);
    joined.append(item);
  }
  return joined;
}

// For `^^`, `,,`, `#prefix` and `%suffix`. Null for any other operation, and for a pattern.
std::optional<Snippet> edited(const Snippet& value, std::string_view operation, Place place) {
  const std::string& text = value.text();
  if (operation == "^^") return Snippet::standing_for(to_upper(text), place);
  if (operation == ",,") return Snippet::standing_for(to_lower(text), place);
  const std::string_view affix = operation.substr(1);
  if (affix.find_first_of("%#*?[$`\\'\"") != std::string_view::npos) return std::nullopt;
  if (operation[0] == '#') return value.slice(text.starts_with(affix) ? affix.size() : 0, text.size());
  if (operation[0] == '%') return value.slice(0, text.size() - (text.ends_with(affix) ? affix.size() : 0));
  return std::nullopt;
}

// The length of `$name`, `$1` or `$@`. It is 1 for a dollar sign that starts none of them.
size_t bare_reference_length(std::string_view text, char next) {
  if (is_letter(next) || next == '_') return skip_while(text, 1, is_word_character);
  return is_digit(next) || std::string_view("@*#?$!").find(next) != std::string_view::npos ? 2 : 1;
}

}  // namespace

std::optional<int64_t> Words::arithmetic(const Snippet& code, Place inside) {
  return evaluate_arithmetic(expand(code, inside).text(), variables, budget_);
}

std::optional<std::string> Words::key_of(std::string_view name, const Snippet& code, Place subscript) {
  if (const Variable* array = variables.find(name); array != nullptr && array->is_associative) {
    const Snippet key = expand(code, subscript);
    return key.is_known() ? std::optional(key.text()) : std::nullopt;
  }
  const int64_t index = arithmetic(code, subscript).value_or(-1);
  return index >= 0 ? std::optional(std::to_string(index)) : std::nullopt;
}

// The items for `A[@]`, `A[*]`, `@` or `*`, and the keys for `!A[@]`. Null for anything else, or if unknown.
std::optional<std::vector<Snippet>> Words::whole_array(std::string_view reference) {
  const bool wants_keys = reference.starts_with('!');
  if (wants_keys) reference.remove_prefix(1);
  const Variable* array = reference == "@" || reference == "*" ? variables.find("@")
                          : reference.ends_with("[@]") || reference.ends_with("[*]")
                              ? variables.find(reference.substr(0, reference.size() - 3))
                              : nullptr;
  if (array == nullptr || !array->is_known) return std::nullopt;
  std::vector<Snippet> items;
  for (const auto& [key, item] : array->items) {
    items.push_back(wants_keys ? Snippet::standing_for(key, item.place(0, 0)) : item);
    budget_.charge(10 + items.back().text().size());
  }
  return items;
}

// What is between `${` and `}`, or after a bare `$`.
std::optional<Snippet> Words::parameter(const Snippet& code, Place inside) {
  const std::string_view text = text_at(code, inside);
  const Place place = code.place(inside.begin, inside.end);
  if (const auto items = whole_array(text.substr(text.starts_with('#') ? 1 : 0)))
    return text[0] == '#' ? Snippet::standing_for(std::to_string(items->size()), place)
                          : with_blanks_between(*items, place);
  const std::string_view name = text.substr(0, skip_while(text, 0, is_word_character));
  const size_t end = skip_subscript(text, name.size());
  const std::optional<std::string> key =
      end > name.size() ? key_of(name, code, {inside.begin + name.size() + 1, inside.begin + end - 1}) : "0";
  const Variable* variable = variables.find(name);
  if (name.empty() || !key || (variable != nullptr && !variable->is_known)) return std::nullopt;
  std::optional<Snippet> value;
  if (variable != nullptr && variable->items.contains(*key)) value = variable->items.at(*key);
  if (end == text.size()) return value;
  return apply_operator(name, std::move(value), code, {inside.begin + end, inside.end}, place);
}

// The part of `${name:-default}`, `${name%,}` and the like that follows the name. `value` is null if the
// variable is not set.
std::optional<Snippet> Words::apply_operator(std::string_view name, std::optional<Snippet> value,
                                             const Snippet& code, Place suffix, Place whole) {
  const std::string_view operation = text_at(code, suffix);
  const size_t colon = operation.starts_with(':') ? 1 : 0;
  const char kind = operation.size() > colon ? operation[colon] : '\0';
  const bool is_missing = !value || (colon == 1 && value->text().empty());
  const Place alternative{suffix.begin + colon + 1, suffix.end};
  if (is_missing && (kind == '-' || kind == '=')) {
    Snippet fallback = expand(code, alternative);
    if (kind == '=') variables.set(name, fallback);
    return fallback;
  }
  if (!value || kind == '-' || kind == '=' || kind == '?') return value;
  if (!value->is_known()) return std::nullopt;
  if (kind == '+') return is_missing ? Snippet() : expand(code, alternative);
  return edited(*value, operation, whole);
}

// `rest` starts at a dollar sign or a backquote. Returns the offset after what it expands.
size_t Words::expand_dollar(const Snippet& code, Place rest, Snippet& into) {
  const std::string_view text = text_at(code, rest);
  const char next = text.size() > 1 ? text[1] : '\0';
  const bool is_bracketed = text[0] == '`' || next == '(' || next == '{';
  const size_t length = is_bracketed ? skip_unit(text, 0) : bare_reference_length(text, next);
  const size_t end = rest.begin + length;
  const Place place = code.place(rest.begin, end);
  const auto inner = [&](size_t front, size_t back) {
    return Place{std::min(rest.begin + front, end), std::max(std::min(rest.begin + front, end), end - back)};
  };
  std::optional<Snippet> value;
  if (length == 1) {
    value = code.slice(rest.begin, end);
  } else if (text.starts_with("$((")) {
    if (const auto number = arithmetic(code, inner(2, 1)))
      value = Snippet::standing_for(std::to_string(*number), place);
  } else if (text[0] == '`' || next == '(') {
    const Place command = inner(text[0] == '`' ? 1 : 2, 1);
    if (const auto output = substitute_(code.slice(command.begin, command.end)))
      value = Snippet::standing_for(output->substr(0, output->find_last_not_of('\n') + 1), place);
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

Snippet Words::expand(const Snippet& code, Place word, Quoting quoting) {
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
      const size_t end = skip_unit(text, at), first = at + (c == '$' ? 2 : 1),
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

std::vector<Snippet> Words::expand_list(const Snippet& code, Place word) {
  const std::string_view written = text_at(code, word);
  const Place place = code.place(word.begin, word.end);
  if (written.starts_with("\"${") && written.ends_with("[@]}\"")) {
    if (auto items = whole_array(written.substr(3, written.size() - 5))) return *items;
  }
  std::vector<Snippet> items;
  if (written.find_first_of("$`'\"\\*?") == std::string_view::npos) {
    if (const auto words = expand_braces(written, budget_)) {
      for (const std::string& each : *words) items.push_back(Snippet::standing_for(each, place));
      return items;
    }
  }
  const Snippet value = expand(code, word);
  const std::string_view text = value.text();
  if (written.find_first_of("'\"") < written.find("$(") || !value.is_known()) return {value};
  if (text.find_first_of("{*?") !=
      std::string_view::npos)  // File patterns and other braces are not expanded.
    return {Snippet::standing_for(kUnknownMark + std::string(text) + kUnknownMark, place)};
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find_first_of(" \t\r\n", at), text.size());
    if (end > at) items.push_back(value.slice(at, end));
    budget_.charge(10);
    at = end + 1;
  }
  return items;
}

std::vector<Snippet> Words::expand_all(const Program& program, size_t command, size_t first) {
  const std::vector<Place>& words = program.commands[command].words;
  std::vector<Snippet> items;
  for (size_t i = first; i < words.size(); ++i)
    std::ranges::move(expand_list(program.code, words[i]), std::back_inserter(items));
  return items;
}

}  // namespace hbplan::bash
