#include "lint/pattern.h"

#include <algorithm>

namespace hbplan {

Pattern::Template::Template(const YamlValue& value) {
  const std::string text = value.text().value_or("");
  std::string_view rest = trim(text);
  while (true) {
    const size_t open = rest.find('{'), close = rest.find('}', open);
    if (close == std::string_view::npos) break;
    pieces_.emplace_back(rest.substr(0, open), read_fact(rest.substr(open + 1, close - open - 1), value));
    rest.remove_prefix(close + 1);
  }
  pieces_.emplace_back(rest, std::nullopt);
}

std::string Pattern::Template::fill(const Subject& subject) const {
  std::string text;
  for (const auto& [literal, fact] : pieces_) {
    text += literal;
    if (!fact) continue;
    const std::optional<FactValue> value = fact->read(subject);
    if (!value) return "";
    text += abbreviate(fact->show(*value), 100);
  }
  return text;
}

bool Pattern::Template::is_about_families() const {
  return std::ranges::any_of(
      pieces_, [](const auto& piece) { return piece.second && piece.second->level == Level::family; });
}

Pattern::Pattern(YamlSection& section, const Thresholds& thresholds)
    : when_(section["when"], thresholds),
      unless_(section["unless"], thresholds),
      require_(section["require"], thresholds),
      message_(section["message"]),
      label_(section["label"]),
      proof_(section["proof"]),
      once_per_table_(section["once_per_table"].boolean().value_or(false)),
      is_about_families_(when_.is_about_families() || unless_.is_about_families() ||
                         require_.is_about_families() || message_.is_about_families() ||
                         label_.is_about_families() || proof_.is_about_families()) {}

bool Pattern::matches(const Subject& subject, const Thresholds& thresholds) const {
  return when_.holds(subject, thresholds) == true &&
         (require_.is_empty() || require_.holds(subject, thresholds) == false) &&
         (unless_.is_empty() || unless_.holds(subject, thresholds) != true);
}

Finding Pattern::describe(const Subject& subject, const Thresholds& thresholds) const {
  Condition::Evidence evidence;
  (require_.is_empty() ? when_ : require_).explain(subject, thresholds, require_.is_empty(), evidence);
  if (std::string proof = proof_.fill(subject); !proof.empty()) evidence.unmet = {std::move(proof)};
  return {.span = subject.family != nullptr ? evidence.span.or_else(subject.family->span) : evidence.span,
          .message = message_.fill(subject),
          .label = label_.fill(subject),
          .proof = std::move(evidence.unmet)};
}

void Pattern::run(Subject subject, const Thresholds& thresholds, const std::string& id,
                  const std::string& summary, Findings& findings) const {
  const size_t first = findings.size();
  std::vector<std::string> others;
  for (size_t i = 0; i < (is_about_families_ ? subject.table.families.size() : 1); ++i) {
    if (is_about_families_) subject.family = &subject.table.families[i];
    if (!matches(subject, thresholds)) continue;
    if (once_per_table_ && findings.size() > first) {
      others.push_back(fmt::format("`{}`", abbreviate(subject.table.families[i].name)));
      continue;
    }
    Finding& finding = findings.emplace_back(describe(subject, thresholds));
    finding.rule = id;
    if (finding.message.empty()) finding.message = summary;
  }
  if (!others.empty()) findings.back().proof.push_back("the same holds for " + list_in_prose(others));
}

}  // namespace hbplan
