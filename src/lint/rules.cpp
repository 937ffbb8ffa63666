#include "lint/rules.h"

#include <algorithm>
#include <stdexcept>

#include "base/resources.h"
#include "spec/yaml_value.h"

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

Rule read_rule(const Resource& file) {
  const std::vector<YamlNode> documents =
      parse_yaml(make_source(std::string(file.path), std::string(file.text)));
  Findings faults;
  Rule rule;
  YamlValue(nullptr, &documents.at(0), faults).section([&](YamlSection& section) {
    const auto text = [&](std::string_view name) {
      return section.required(name, "...").text().value_or("");
    };
    rule.id = text("id");
    rule.severity = section.required("severity", "error").choice<Severity>().value_or(rule.severity);
    rule.refused = section["refused"].boolean().value_or(false);
    rule.summary = text("summary");
    rule.reason = trim(text("reason"));
    rule.cure = trim(text("cure"));
    for (const YamlValue& entry : section["thresholds"].entries())
      rule.thresholds[entry.name()] = entry.number().value_or(0);
    rule.language = section["language"].choice<Rule::Language>().value_or(rule.language);
    rule.failing = text("failing");
    rule.passing = text("passing");
  });
  if (!faults.empty()) throw Error(faults);
  return rule;
}

}  // namespace

const RuleBook& RuleBook::built_in() {
  static const RuleBook book = [] {
    RuleBook all;
    for (const Resource& file : resources_under("rules/")) {
      Rule rule = read_rule(file);
      all.rules_[rule.id] = std::move(rule);
    }
    return all;
  }();
  return book;
}

const Rule& RuleBook::operator[](std::string_view id) const {
  const auto found = rules_.find(id);
  if (found == rules_.end()) throw std::logic_error(fmt::format("rules/{}.yaml is missing", id));
  return found->second;
}

double RuleBook::threshold(std::string_view id, std::string_view name) const {
  const auto& thresholds = (*this)[id].thresholds;
  const auto found = thresholds.find(name);
  if (found == thresholds.end())
    throw std::logic_error(fmt::format("rules/{}.yaml has no threshold {}", id, name));
  return found->second;
}

void RuleBook::complete(Findings& findings) const {
  for (Finding& finding : findings) {
    const Rule& rule = (*this)[finding.rule];
    finding.severity = rule.severity;
    if (finding.help.empty()) finding.help = as_phrase(rule.cure);
  }
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::pair(b.severity, a.span.line()) < std::pair(a.severity, b.span.line());
  });
}

}  // namespace hbplan
