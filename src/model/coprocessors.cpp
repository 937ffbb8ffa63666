#include "model/coprocessors.h"

#include <algorithm>

#include "base/text.h"
#include "base/units.h"

namespace hbplan {
namespace {

constexpr std::string_view kPrefix = "coprocessor$";

}  // namespace

bool is_coprocessor_key(std::string_view name) {
  return name.size() > kPrefix.size() && equal_ignoring_case(name.substr(0, kPrefix.size()), kPrefix) &&
         std::ranges::all_of(name.substr(kPrefix.size()), is_digit);
}

std::string coprocessor_class(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, '|');
  return fields.size() >= 3 && std::ranges::all_of(trim(fields[2]), is_digit) ? std::string(trim(fields[1]))
                                                                              : "";
}

std::string coprocessor_text(std::string_view class_name) { return fmt::format("|{}|", class_name); }

std::map<std::string, Setting> coprocessors_of(const Attributes& options) {
  std::map<std::string, Setting> found;
  for (const Setting& setting : options.metadata) {
    std::string name = is_coprocessor_key(setting.name) ? coprocessor_class(setting.value) : "";
    if (!name.empty()) found.emplace(std::move(name), setting);
  }
  return found;
}

void add_coprocessor(std::string text, Span span, Attributes& options) {
  int64_t highest = 0;
  for (const Setting& setting : options.metadata) {
    if (is_coprocessor_key(setting.name))
      highest = std::max(highest, parse_integer(setting.name.substr(kPrefix.size(), 9)).value_or(0));
  }
  options.metadata.push_back({fmt::format("{}{}", kPrefix, highest + 1), std::move(text), std::move(span)});
}

void remove_coprocessor(std::string_view class_name, Attributes& options) {
  if (class_name.empty()) return;
  std::erase_if(options.metadata, [&](const Setting& setting) {
    return is_coprocessor_key(setting.name) && coprocessor_class(setting.value) == class_name;
  });
}

}  // namespace hbplan
