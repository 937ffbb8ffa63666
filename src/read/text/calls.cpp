#include "read/text/calls.h"

#include <algorithm>
#include <array>

#include "read/text/snippet.h"

namespace hbplan {
namespace {

constexpr std::array<std::string_view, 9> kCommands{"create",           "alter",    "alter_async",
                                                    "create_namespace", "drop",     "disable",
                                                    "enable",           "truncate", "truncate_preserve"};

// The length of the quote that `text` starts with, straight, escaped or curly; 0 for none.
size_t quote_length(std::string_view text) {
  for (const std::string_view quote : {"'", "\"", "\\'", "\\\"", "‘", "’", "“", "”"}) {
    if (text.starts_with(quote)) return quote.size();
  }
  return 0;
}

// Whether the call is clear; nothing if `rest`, the line after the command, starts with no name.
std::optional<bool> judge_arguments(std::string_view rest, bool takes_more) {
  size_t at = skip_while(rest, 0, [](char c) { return is_blank(c) || c == '('; });
  while (rest.substr(at).starts_with("\xC2\xA0")) at += 2;
  const size_t quote = quote_length(rest.substr(at));
  if (quote == 0) {
    const size_t end = skip_while(rest, at, [](char c) {
      return is_word_character(c) || c == kUnknownMark ||
             std::string_view("$@{}:.").find(c) != std::string_view::npos;
    });
    const std::string_view after = trim(rest.substr(end));
    if (at == 0 || end == at || rest[at] == ':' || !takes_more || !after.starts_with(','))
      return std::nullopt;
    const std::string_view next = trim(after.substr(1));
    return next.starts_with('{') || quote_length(next) > 0 ? std::optional(true) : std::nullopt;
  }
  at += quote;
  while (at < rest.size() && quote_length(rest.substr(at)) == 0) ++at;
  const std::string_view after = trim(rest.substr(at + quote_length(rest.substr(at))));
  if (after.starts_with(',') || after.starts_with("，")) return true;
  return !takes_more && (after.empty() || after.find_first_of(";)#") == 0);
}

}  // namespace

std::optional<Call> find_call(std::string_view text, size_t from) {
  constexpr size_t kLookAhead = 300;
  for (size_t at = from; at < text.size();) {
    const size_t end = skip_while(text, at, is_word_character);
    Call call{at, text.substr(at, end - at)};
    const bool is_part =
        at > 0 && (is_word_character(text[at - 1]) || text[at - 1] == '.' || text[at - 1] == '-');
    if (!is_part && std::find(kCommands.begin(), kCommands.end(), call.command) != kCommands.end()) {
      std::string_view rest = text.substr(end, kLookAhead);
      // The name may be on the next line.
      const size_t name = skip_while(rest, 0, [](char c) { return is_blank(c) || c == '(' || c == '\n'; });
      if (call.defines_table() && quote_length(rest.substr(name)) > 0) rest.remove_prefix(name);
      if (const auto is_clear = judge_arguments(rest.substr(0, line_end(rest, 0)), call.defines_table())) {
        call.is_clear = *is_clear;
        return call;
      }
    }
    at = end + 1;
  }
  return std::nullopt;
}

std::optional<Call> call_before_comment(std::string_view line) {
  const std::optional<Call> call = find_call(line);
  return call && line.substr(0, call->offset).find('#') == std::string_view::npos ? call : std::nullopt;
}

bool starts_with_call(std::string_view text) {
  const std::optional<Call> call = find_call(text.substr(skip_while(text, 0, is_blank), 400));
  return call && call->offset == 0;
}

}  // namespace hbplan
