#include "model/names.h"

#include <algorithm>

#include <utf8.h>

#include <clocale>
#include <cwctype>

#include "base/text.h"

namespace hbplan {
namespace {

// HBase tests one UTF-16 unit at a time, so nothing past U+FFFF is a letter to it.
bool is_letter_or_digit(char32_t c, HBaseVersion version) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return c <= (version.major == 1 ? 0x7F : 0xFFFF) && iswalnum_l(c, unicode) != 0;
}

std::optional<std::string> character_fault(std::string_view name, std::u32string_view also,
                                           HBaseVersion version) {
  if (name.empty()) return "is empty";
  if (name == "zookeeper" && version.major >= 2) return "is reserved";
  for (const char32_t c : utf8::utf8to32(utf8::replace_invalid(std::string(name)))) {
    if (!is_letter_or_digit(c, version) && also.find(c) == std::u32string_view::npos)
      return c == ' ' ? "holds a blank" : fmt::format("holds `{}`", utf8::utf32to8(std::u32string(1, c)));
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> namespace_name_fault(std::string_view name, HBaseVersion version) {
  return character_fault(name, U"_", version);
}

std::optional<std::string> table_qualifier_fault(std::string_view name, HBaseVersion version) {
  if (name.starts_with('.') || name.starts_with('-')) return fmt::format("starts with `{}`", name[0]);
  return character_fault(name, U"_-.", version);
}

std::optional<std::string> family_name_fault(std::string_view name, HBaseVersion version) {
  if (name.empty()) return "is empty";
  if (name.starts_with('.')) return "starts with `.`";
  if (name == "recovered.edits") return "is reserved";
  if (name.size() > 127 && version.major >= 2)
    return fmt::format("has {} bytes, and 127 is the most", name.size());
  for (const char c : name) {
    if (c == ':' || c == '/' || c == '\\') return fmt::format("holds `{}`", c);
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7F) return "holds a control character";
  }
  return std::nullopt;
}

std::vector<std::string_view> split_policy_names(HBaseVersion version) {
  std::vector<std::string_view> names{"ConstantSizeRegionSplitPolicy", "DelimitedKeyPrefixRegionSplitPolicy",
                                      "DisabledRegionSplitPolicy", "IncreasingToUpperBoundRegionSplitPolicy",
                                      "KeyPrefixRegionSplitPolicy"};
  if (version >= HBaseVersion{1, 1}) names.emplace_back("SteppingSplitPolicy");
  if (version >= HBaseVersion{1, 4}) names.emplace_back("BusyRegionSplitPolicy");
  return names;
}

bool is_slip_for(std::string_view typed, std::string_view meant) {
  if (typed == meant || std::max(typed.size(), meant.size()) - std::min(typed.size(), meant.size()) > 1)
    return false;
  std::string a = to_lower(typed), b = to_lower(meant);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.pop_back()) a.pop_back();
  const size_t shared = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  a.erase(0, shared);
  b.erase(0, shared);
  return std::max(a.size(), b.size()) <= 1 || (a.size() == 2 && b == std::string{a[1], a[0]});
}

}  // namespace hbplan
