#include "lint/rules.h"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "base/resources.h"
#include "lint/pattern.h"
#include "lint/suppressions.h"

namespace hbplan {

template <>
inline const std::vector<std::string_view> kNames<Rule::Language>{"spec", "replay", "shell"};

namespace {

// A rule's page has sentences, and a finding has phrases.
std::string as_phrase(std::string sentence) {
  if (sentence.ends_with('.')) sentence.pop_back();
  if (sentence.size() > 1 && sentence[1] >= 'a') sentence[0] = to_lower(sentence.substr(0, 1))[0];
  return sentence;
}

std::optional<double> read_threshold(const YamlValue& value) {
  return value.name() == "size" ? std::optional<double>(value.size(0)) : value.number();
}

// A severity, or "off", or "on" to keep the rule's own.
void read_level(const YamlValue& value, Rule& rule) {
  const std::optional<size_t> level =
      value.one_of({"note", "warning", "error", "off", "on", "false", "true"});
  if (!level) return;
  if (*level <= static_cast<size_t>(Severity::error)) rule.severity = static_cast<Severity>(*level);
  rule.enabled = *level != 3 && *level != 5;
  if (rule.always_on && (!rule.enabled || rule.severity != Severity::error)) {
    value.reject(
        fmt::format("`{}` is always an error: what it finds keeps a table from being checked", rule.id),
        "remove this; to pass over a file, list it under `exclude`");
  }
}

// What built-in and house rules have in common.
Rule read_rule(YamlSection& section) {
  Rule rule;
  rule.id = section.required("id", "ods-ttl").text().value_or("");
  read_level(section["severity"], rule);
  rule.summary = section["summary"].text().value_or("");
  rule.reason = trim(section["reason"].text().value_or(""));
  rule.cure = trim(section["cure"].text().value_or(""));
  for (const YamlValue& entry : section["thresholds"].entries())
    rule.thresholds[entry.name()] = read_threshold(entry).value_or(0);
  if (Pattern pattern(section, rule.thresholds); !pattern.is_empty())
    rule.pattern = std::make_shared<const Pattern>(std::move(pattern));
  for (const std::string_view name : {"when", "unless", "require"}) {
    const YamlValue value = section[name];
    if (!value) continue;
    const Span key = value.name_span();
    const size_t end = std::max(value.span().end(), key.end());
    rule.condition += fmt::format("{}\n", Span{key.file, key.offset, end - key.offset}.text());
  }
  return rule;
}

NearMiss read_near_miss(const YamlValue& value) {
  NearMiss miss;
  value.section([&](YamlSection& section) {
    miss.replace = section.required("replace", "...").text().value_or("");
    miss.passes = section.required("passes", "...").text().value_or("");
    miss.fails = section["fails"].text().value_or("");
  });
  return miss;
}

Rule read_built_in(const Resource& file) {
  const std::vector<YamlNode> documents =
      parse_yaml(make_source(std::string(file.path), std::string(file.text)));
  Findings faults;
  Rule rule;
  YamlValue(nullptr, &documents.at(0), faults).section([&](YamlSection& section) {
    rule = read_rule(section);
    for (const std::string_view name : {"severity", "summary", "reason", "cure"})
      section.required(name, "...");
    rule.enabled = section["enabled"].boolean().value_or(true);
    rule.refused = section["refused"].boolean().value_or(false);
    rule.always_on = section["always_on"].boolean().value_or(false);
    rule.language = section["language"].choice<Rule::Language>().value_or(rule.language);
    rule.uses_sample = section["uses_sample"].boolean().value_or(rule.language == Rule::Language::replay);
    rule.failing = section.required("failing", "...").text().value_or("");
    rule.passing = section.required("passing", "...").text().value_or("");
    for (const YamlValue& item : section["near_misses"].items())
      rule.near_misses.push_back(read_near_miss(item));
  });
  if (!faults.empty()) throw Error(faults);
  return rule;
}

// Parsing every file would take longer than linting a spec.
class RuleFile {
 public:
  explicit RuleFile(const Resource& file)
      : file_(file),
        has_pattern_(file.text.find("\nwhen:") != std::string_view::npos ||
                     file.text.find("\nrequire:") != std::string_view::npos) {}

  [[nodiscard]] bool has_pattern() const { return has_pattern_; }
  const Rule& rule() {
    std::call_once(parsed_, [&] { rule_ = read_built_in(file_); });
    return rule_;
  }

 private:
  Resource file_;
  bool has_pattern_;
  std::once_flag parsed_;
  Rule rule_;
};

std::map<std::string_view, RuleFile>& rule_files() {
  static std::map<std::string_view, RuleFile> files = [] {
    constexpr std::string_view kFolder = "rules/";
    std::map<std::string_view, RuleFile> all;
    for (const Resource& file : resources_under(kFolder))
      all.try_emplace(file.path.substr(0, file.path.rfind('.')).substr(kFolder.size()), file);
    return all;
  }();
  return files;
}

bool is_id(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return is_letter(c) || is_digit(c) || c == '-' || c == '_';
  });
}

}  // namespace

const RuleBook& RuleBook::built_in() {
  static const RuleBook book;
  return book;
}

void RuleBook::configure(const YamlValue& house_rules, const YamlValue& settings) {
  for (const YamlValue& item : house_rules.items()) {
    item.section([&](YamlSection& section) {
      Rule rule = read_rule(section);
      if (rule.summary.empty()) rule.summary = fmt::format("the house rule `{}` is broken", rule.id);
      if (section["when"].entries().empty() && section["require"].entries().empty())
        item.reject("this rule tests nothing", "add `require`, such as `require: {ttl: {at_most: 90d}}`");
      if (!section["id"]) return;
      if (!is_id(rule.id)) {
        section["id"].reject("an id is letters, digits and `-`", "write one such as ods-ttl");
      } else if (find(rule.id) != nullptr) {
        section["id"].reject(fmt::format("there is a rule `{}` already", rule.id), "choose another id");
      } else {
        own_[rule.id] = rule;
      }
    });
  }
  for (const YamlValue& entry : settings.entries()) {
    const Rule* const base = find(entry.name());
    if (base == nullptr) {
      entry.reject(fmt::format("no rule is named `{}`", abbreviate(entry.name())),
                   cure_for_unknown(entry.name()));
      continue;
    }
    Rule& rule = own_.try_emplace(entry.name(), *base).first->second;
    if (!entry.is(YamlNode::Kind::map)) {
      read_level(entry, rule);
      continue;
    }
    entry.section([&](YamlSection& section) {
      read_level(section["severity"], rule);
      for (auto& [name, value] : rule.thresholds) value = read_threshold(section[name]).value_or(value);
    });
  }
}

std::vector<std::string_view> RuleBook::ids() const {
  std::vector<std::string_view> ids;
  for (const auto& entry : rule_files()) ids.push_back(entry.first);
  for (const auto& entry : own_) {
    if (!rule_files().contains(entry.first)) ids.push_back(entry.first);
  }
  std::ranges::sort(ids);
  return ids;
}

const Rule* RuleBook::find(std::string_view id) const {
  if (const auto own = own_.find(id); own != own_.end()) return &own->second;
  const auto file = rule_files().find(id);
  return file != rule_files().end() ? &file->second.rule() : nullptr;
}

std::string RuleBook::cure_for_unknown(std::string_view id) const {
  return nearest_name(id, ids()) ? suggest(id, ids()) : "`hbplan rules` lists them";
}

const Rule& RuleBook::operator[](std::string_view id) const {
  const Rule* const rule = find(id);
  if (rule == nullptr) throw std::logic_error(fmt::format("rules/{}.yaml is missing", id));
  return *rule;
}

double RuleBook::threshold(std::string_view id, std::string_view name) const {
  const auto& thresholds = (*this)[id].thresholds;
  const auto found = thresholds.find(name);
  if (found == thresholds.end())
    throw std::logic_error(fmt::format("rules/{}.yaml has no threshold {}", id, name));
  return found->second;
}

std::vector<const Rule*> RuleBook::declarative() const {
  std::vector<const Rule*> rules;
  for (const auto& [id, file] : rule_files()) {
    if (file.has_pattern()) rules.push_back(find(id));
  }
  for (const auto& [id, rule] : own_) {
    if (rule.pattern && !rule_files().contains(id)) rules.push_back(&rule);
  }
  return rules;
}

void RuleBook::complete(Findings& findings) const {
  std::erase_if(findings, [&](const Finding& finding) { return !(*this)[finding.rule].enabled; });
  drop_suppressed(findings, *this);
  for (Finding& finding : findings) {
    const Rule& rule = (*this)[finding.rule];
    finding.severity = std::min(finding.severity, rule.severity);
    if (finding.help.empty()) finding.help = as_phrase(rule.cure);
  }
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::pair(b.severity, a.span.line()) < std::pair(a.severity, b.span.line());
  });
}

}  // namespace hbplan
