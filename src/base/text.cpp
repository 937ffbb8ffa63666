#include "base/text.h"

#include <utf8.h>

#include <algorithm>
#include <numeric>

#include "base/ci_commands.h"

namespace hbplan {
namespace {

char lower(char c) { return is_letter(c) ? static_cast<char>(c | 0x20) : c; }

// Insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1), previous(b.size() + 1), current(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    current[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        current[j] = std::min(current[j], before[j - 2] + 1);
      }
    }
    before.swap(previous);
    previous.swap(current);
  }
  return previous.back();
}

bool drives_terminal(uint32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lower(c);
  return result;
}

std::string to_upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = is_letter(c) ? static_cast<char>(c & ~0x20) : c;
  return result;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

size_t count_characters(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation_byte);
}

std::string list_in_prose(std::vector<std::string> items, std::string_view conjunction, size_t most) {
  if (items.size() > most + 1) {
    const size_t rest = items.size() - most;
    items.resize(most);
    items.push_back(fmt::format("{} more", rest));
  }
  if (items.size() < 2) return join(items, "");
  const std::string last = items.back();
  items.pop_back();
  return fmt::format("{} {} {}", join(items, ", "), conjunction, last);
}

std::string abbreviate(std::string_view text, size_t most) {
  if (count_characters(text) <= most) return std::string(text);
  size_t end = 0;
  for (size_t kept = 0; kept + 3 < most; ++kept) {
    do ++end;
    while (end < text.size() && is_continuation_byte(text[end]));
  }
  return std::string(text.substr(0, end)) + "...";
}

std::string printable(std::string_view text) {
  std::string result;
  const auto escape = [&](const char* from, const char* to) {
    for (; from != to; ++from) result += fmt::format("\\x{:02X}", static_cast<unsigned char>(*from));
  };
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    const char* const invalid = utf8::find_invalid(at, end);
    while (at != invalid) {
      const char* const start = at;
      if (drives_terminal(utf8::unchecked::next(at))) {
        escape(start, at);
      } else {
        result.append(start, at);
      }
    }
    if (invalid != end) escape(invalid, ++at);
  }
  return without_hash_commands(std::move(result));
}

std::optional<std::string_view> nearest_name(std::string_view word,
                                             const std::vector<std::string_view>& candidates) {
  const std::string typed = to_lower(word.substr(0, 100));
  std::optional<std::string_view> best;
  size_t best_distance = std::max<size_t>(typed.size() + 1, 3) / 3 + 1;
  for (const std::string_view candidate : candidates) {
    const std::string name = to_lower(candidate.substr(0, 100));
    size_t distance = edit_distance(typed, name);
    const bool stem =
        std::min(name.size(), typed.size()) >= 2 && (name.starts_with(typed) || typed.starts_with(name));
    if (stem) distance = std::min<size_t>(distance, typed.size() < 5 ? 1 : 2);
    if (distance < best_distance && distance < typed.size()) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates) {
  if (const auto nearest = nearest_name(word, candidates)) return fmt::format("did you mean `{}`?", *nearest);
  std::vector<std::string> quoted;
  for (const std::string_view candidate : candidates) quoted.push_back(fmt::format("`{}`", candidate));
  return "use " + list_in_prose(quoted, "or", 14);
}

}  // namespace hbplan
