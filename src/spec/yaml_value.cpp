#include "spec/yaml_value.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/units.h"

namespace hbplan {

using Kind = YamlNode::Kind;

const std::string& YamlValue::name() const {
  static const std::string none;
  return key_ != nullptr ? key_->text : none;
}

void YamlValue::reject(std::string message, std::string help, std::string rule) const {
  findings_->push_back(
      {.rule = std::move(rule), .span = span(), .message = std::move(message), .help = std::move(help)});
}

void YamlValue::expected(std::string_view what, std::string help) const {
  const std::string found = is(Kind::list)    ? "a list"
                            : is(Kind::map)   ? "a map"
                            : is(Kind::empty) ? "nothing"
                                              : fmt::format("`{}`", abbreviate(node_->text, 40));
  reject(fmt::format("{} takes {}, not {}",
                     key_ != nullptr ? fmt::format("`{}`", abbreviate(name())) : "the file", what, found),
         std::move(help));
}

std::optional<std::string> YamlValue::text() const {
  if (node_ == nullptr) return std::nullopt;
  if (is(Kind::scalar) || !node_->text.empty()) return node_->text;
  expected("a single value", is(Kind::empty)
                                 ? "write one, or remove the key; text that starts with `#` needs quotes"
                                 : "write one value; text with brackets or `: ` needs quotes");
  return std::nullopt;
}

std::optional<Bytes> YamlValue::bytes() const {
  const std::optional<std::string> value = text();
  if (!value) return std::nullopt;
  // YAML itself reads "\x80" as a character of two bytes, so hide such escapes from it and read it again.
  const std::string_view written = span().text();
  if (!written.starts_with('"') || written.find("\\x") == std::string_view::npos)
    return decode_escapes(*value);
  std::string hidden;
  for (size_t i = 0; i < written.size(); ++i) {
    hidden += written[i];
    if (written[i] != '\\' || i + 1 == written.size()) continue;
    if (written[++i] == 'x') hidden += '\\';
    hidden += written[i];
  }
  return decode_escapes(parse_yaml(make_source(span().file->path(), hidden)).at(0).text);
}

std::optional<size_t> YamlValue::one_of(const std::vector<std::string_view>& names) const {
  const std::optional<std::string> value = text();
  if (!value) return std::nullopt;
  for (size_t i = 0; i < names.size(); ++i) {
    if (equal_ignoring_case(*value, names[i])) return i;
  }
  reject(fmt::format("`{}` is not a valid `{}`", abbreviate(*value, 40), abbreviate(name())),
         suggest(*value, names));
  return std::nullopt;
}

std::optional<bool> YamlValue::boolean() const {
  const std::optional<std::string> value = text();
  if (!value) return std::nullopt;
  const std::string word = to_lower(*value);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  expected("true or false", "write `true` or `false`");
  return std::nullopt;
}

std::optional<int64_t> YamlValue::integer(int64_t least, int64_t most) const {
  const std::optional<std::string> value = text();
  if (!value) return std::nullopt;
  std::optional<int64_t> whole = parse_integer(*value);
  if (const auto loose = parse_number(*value);
      !whole && loose && std::abs(*loose) < 0x1p53 && *loose == std::floor(*loose)) {
    whole = static_cast<int64_t>(*loose);
  }
  if (whole && *whole >= least && *whole <= most) return whole;
  const std::string range = most != kMost     ? fmt::format(" from {} to {}", least, most)
                            : least != kLeast ? fmt::format(" of at least {}", least)
                                              : "";
  expected("a whole number" + range, whole ? "choose a number in that range" : "write it in digits");
  return std::nullopt;
}

std::optional<double> YamlValue::number(double least, double most) const {
  const std::optional<std::string> value = text();
  if (!value) return std::nullopt;
  const std::optional<double> number = parse_number(*value);
  if (number && *number >= least && *number <= most) return number;
  expected(number ? fmt::format("a number from {} to {}", least, most) : "a number",
           "write it in digits, such as 5000000 or 0.5");
  return std::nullopt;
}

namespace {

// Only for one typing mistake: a less similar name, such as min_versions for max_versions, may be wrong.
std::optional<Fix> respell(const YamlValue& entry, std::string_view meant, const std::string& section) {
  const std::string lower = to_lower(entry.name());
  std::string_view a = lower, b = meant;
  while (!a.empty() && !b.empty() && a.front() == b.front()) a = a.substr(1), b = b.substr(1);
  while (!a.empty() && !b.empty() && a.back() == b.back()) a.remove_suffix(1), b.remove_suffix(1);
  const bool is_swap = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
  if ((!is_swap && std::max(a.size(), b.size()) > 1) || entry.name_span().text() != entry.name())
    return std::nullopt;
  const std::string place = to_lower(section);
  const bool is_in_key = place == "row_key" || place == "parts";
  return Fix{{{entry.name_span(), entry.name() == to_upper(lower) ? to_upper(meant) : std::string(meant)}},
             is_in_key        ? Fix::Risk::changes_key_bytes
             : meant == "ttl" ? Fix::Risk::deletes_data
                              : Fix::Risk::none};
}

// "write 30d" for "30 dayz": the number as typed, and the nearest unit.
std::string cure_for_unit(std::string_view text, const std::vector<std::string_view>& units,
                          std::string_view examples) {
  const std::string_view unit =
      trim(text.substr(std::find_if(text.begin(), text.end(), is_letter) - text.begin()));
  if (const auto nearest = nearest_name(unit, units); nearest && !unit.empty()) {
    return fmt::format("did you mean `{}{}`?", text.substr(0, unit.data() - text.data()), *nearest);
  }
  return fmt::format("write a number and a unit ({}), such as {}", join(units, ", "), examples);
}

}  // namespace

std::optional<int64_t> YamlValue::size(int64_t least) const {
  const std::optional<std::string> value = text();
  if (!value) return std::nullopt;
  const std::optional<int64_t> bytes = parse_size(*value);
  if (bytes && *bytes >= least) return bytes;
  expected(bytes ? "a size above zero" : "a size",
           cure_for_unit(bytes ? "" : *value, {"KB", "MB", "GB", "TB"}, "10GB"));
  return std::nullopt;
}

std::optional<int64_t> YamlValue::duration_ms(int64_t least) const {
  const std::optional<std::string> value = text();
  if (!value) return std::nullopt;
  // "6M" is as likely months as minutes, and the wrong reading of a TTL deletes data.
  const bool ambiguous = value->ends_with('M');
  const std::optional<int64_t> duration = ambiguous ? std::nullopt : parse_duration_ms(*value);
  if (duration && *duration >= least) return duration;
  expected(duration ? "a duration above zero" : "a duration",
           ambiguous
               ? "`M` could be minutes or months: write `min`, or count the months in days"
               : cure_for_unit(duration ? "" : *value,
                               {"seconds", "minutes", "hours", "days", "weeks", "years"}, "30d or 12h"));
  return std::nullopt;
}

std::vector<YamlValue> YamlValue::items() const {
  if (node_ == nullptr || (is(Kind::empty) && node_->text.empty())) return {};
  if (!is(Kind::list)) return {*this};
  std::vector<YamlValue> items;
  for (const YamlNode& child : node_->children) items.emplace_back(key_, &child, *findings_);
  return items;
}

std::vector<YamlValue> YamlValue::entries() const { return entries(false); }

std::vector<YamlValue> YamlValue::entries(bool ignore_case) const {
  if (node_ == nullptr || is(Kind::empty)) return {};
  if (!is(Kind::map)) {
    expected("keys with values", "write `key: value`, with a blank after the colon");
    return {};
  }
  std::vector<YamlValue> entries;
  std::map<std::string, const YamlNode*> seen;
  for (size_t i = 0; i + 1 < node_->children.size(); i += 2) {
    const YamlNode& key = node_->children[i];
    if (!YamlValue(key_, &key, *findings_).text()) continue;
    const auto [first, is_new] = seen.emplace(ignore_case ? to_lower(key.text) : key.text, &key);
    if (is_new) {
      entries.emplace_back(&key, &node_->children[i + 1], *findings_);
    } else {
      findings_->push_back({.rule = "duplicate-key",
                            .span = key.span,
                            .message = fmt::format("`{}` is given twice", abbreviate(key.text)),
                            .label = fmt::format("first given on line {}", first->second->span.line())});
    }
  }
  return entries;
}

void YamlValue::section(const std::function<void(YamlSection&)>& read) const {
  if (node_ == nullptr) return;
  YamlSection section(*this);
  if (!is(Kind::map) && !is(Kind::empty)) return;
  read(section);
  section.report_the_rest();
}

YamlValue YamlSection::operator[](std::string_view name) {
  known_.push_back(name);
  for (const YamlValue& entry : entries_) {
    if (equal_ignoring_case(entry.name(), name)) return entry;
  }
  return {nullptr, nullptr, *map_.findings_};
}

YamlValue YamlSection::required(std::string_view name, std::string_view example) {
  YamlValue value = (*this)[name];
  if (!value) missing_.emplace_back(name, example);
  return value;
}

void YamlSection::belongs_elsewhere(std::string_view name, std::string_view help) {
  std::erase_if(entries_, [&](const YamlValue& entry) {
    const bool is_it = equal_ignoring_case(entry.name(), name);
    if (is_it) report_unknown(entry, std::string(help));
    return is_it;
  });
}

void YamlSection::report_unknown(const YamlValue& entry, std::string help) const {
  const std::string place = map_.name().empty() ? "" : fmt::format(" in `{}`", abbreviate(map_.name()));
  map_.findings_->push_back({.rule = "unknown-key",
                             .span = entry.name_span(),
                             .message = fmt::format("unknown key `{}`{}", abbreviate(entry.name()), place),
                             .help = std::move(help)});
}

void YamlSection::report_the_rest() const {
  auto missing = missing_;
  for (const YamlValue& entry : entries_) {
    const auto is_it = [&](std::string_view name) { return equal_ignoring_case(name, entry.name()); };
    if (std::any_of(known_.begin(), known_.end(), is_it)) continue;
    report_unknown(entry, entry.name() == "?" ? "the keys here are " + join(known_, ", ")
                          : entry.name().find(':') != std::string::npos ? "put a blank after the colon"
                                                                        : suggest(entry.name(), known_));
    const auto meant = nearest_name(entry.name(), known_);
    const auto is_meant = [&](const YamlValue& other) { return equal_ignoring_case(other.name(), *meant); };
    if (meant && std::none_of(entries_.begin(), entries_.end(), is_meant))
      map_.findings_->back().fix = respell(entry, *meant, map_.name());
    std::erase_if(missing, [&](const auto& each) { return each.first == meant; });
  }
  for (const auto& [name, example] : missing) {
    map_.reject(fmt::format("`{}` is missing", name), fmt::format("add it, such as `{}: {}`", name, example),
                "missing-key");
  }
}

}  // namespace hbplan
