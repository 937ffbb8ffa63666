#include "report/findings_ci.h"

#include <array>
#include <set>

#include "base/names.h"
#include "base/resources.h"
#include "key/hashes.h"
#include "report/json_value.h"
#include "review/baseline.h"
#include "review/fixes.h"

namespace hbplan {
namespace {

std::string file_of(const Span& span) {
  if (!span) return "";
  return std::filesystem::path(span.file->path())
      .lexically_normal()
      .lexically_proximate(std::filesystem::current_path());
}

Span end_of(const Span& span) {
  return {span.file, span.file ? std::min(span.end(), span.file->text().size()) : 0};
}

std::string whole_text(const Finding& finding) {
  std::string text = printable(finding.message);
  for (const std::string& proof : finding.proof) text += "\nproof: " + printable(proof);
  return finding.help.empty() ? text : text + "\nhelp: " + printable(finding.help);
}

template <typename Predicate>
std::string percent_encoded(std::string_view text, Predicate is_special) {
  std::string encoded;
  for (const char c : text)
    encoded += is_special(c) ? fmt::format("%{:02X}", static_cast<uint8_t>(c)) : std::string{c};
  return encoded;
}

std::string xml_text(std::string_view text) {
  std::string safe = replace_all(replace_all(text, "\xEF\xBF\xBE", "?"), "\xEF\xBF\xBF", "?");
  for (const auto& [from, to] : {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    safe = replace_all(safe, from, to);
  return safe;
}

// Stable when lines move, and different for each finding of a run.
std::vector<std::string> identities(const Findings& findings) {
  std::map<std::string, size_t> seen;
  std::vector<std::string> ids;
  for (const Finding& finding : findings) {
    const std::string print = fingerprint(finding, std::filesystem::current_path());
    ids.push_back(fmt::format("{:016x}-{}", xxhash64(print), ++seen[print]));
  }
  return ids;
}

Json sarif_artifact(const Span& span) {
  const auto is_special = [](char c) {
    return !is_letter(c) && !is_digit(c) && std::string_view("/-._~").find(c) == std::string_view::npos;
  };
  return {{"uri", percent_encoded(file_of(span), is_special)}};
}

Json sarif_region(const Span& span) {
  return {{"startLine", span.line()},
          {"startColumn", span.column()},
          {"endLine", end_of(span).line()},
          {"endColumn", end_of(span).column()}};
}

Json sarif_fix(const Fix& fix) {
  Json replacements;
  for (const Edit& edit : fix.edits)
    replacements.push_back(
        {{"deletedRegion", sarif_region(edit.span)}, {"insertedContent", {{"text", edit.replacement}}}});
  const Json change{{"artifactLocation", sarif_artifact(fix.edits.at(0).span)},
                    {"replacements", replacements}};
  return {{"artifactChanges", Json::array({change})}};
}

// SARIF reads square brackets as links and braces as placeholders.
Json sarif_message(std::string text) {
  for (const auto& [from, to] : {std::pair{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}})
    text = replace_all(text, from, to);
  return {{"text", text}};
}

}  // namespace

std::string to_sarif(const LintResult& result) {
  Json rules = Json::array(), results = Json::array();
  for (const auto& [id, rule] : result.rules) {
    Json& entry = rules.emplace_back(Json{{"id", id},
                                          {"shortDescription", sarif_message(rule.summary)},
                                          {"defaultConfiguration", {{"level", name_of(rule.severity)}}}});
    if (!rule.reason.empty()) entry["fullDescription"] = sarif_message(rule.reason);
    if (!rule.cure.empty()) entry["help"] = sarif_message(rule.cure);
  }
  const std::vector<std::string> ids = identities(result.findings);
  for (const Finding& finding : result.findings) {
    Json entry{{"ruleId", finding.rule},
               {"level", name_of(finding.severity)},
               {"message", sarif_message(whole_text(finding))},
               {"partialFingerprints", {{"hbplan/v1", ids[results.size()]}}}};
    if (finding.span)
      entry["locations"][0]["physicalLocation"] = {{"artifactLocation", sarif_artifact(finding.span)},
                                                   {"region", sarif_region(finding.span)}};
    if (has_safe_fix(finding)) entry["fixes"][0] = sarif_fix(*finding.fix);
    results.push_back(std::move(entry));
  }
  const Json driver{{"name", "hbplan"}, {"version", version()}, {"rules", rules}};
  const Json run{{"tool", {{"driver", driver}}}, {"columnKind", "unicodeCodePoints"}, {"results", results}};
  return dump({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
               {"version", "2.1.0"},
               {"runs", Json::array({run})}});
}

std::string to_github(const LintResult& result) {
  const auto in_data = [](char c) { return c == '%' || c == '\n' || c == '\r'; };
  const auto in_property = [&](char c) { return in_data(c) || c == ':' || c == ','; };
  std::string text;
  for (const Finding& finding : result.findings) {
    text += fmt::format("::{} file={},line={},col={},title={}::{}\n",
                        finding.severity == Severity::note ? "notice" : name_of(finding.severity),
                        percent_encoded(printable(file_of(finding.span)), in_property), finding.span.line(),
                        finding.span.column(), finding.rule, percent_encoded(whole_text(finding), in_data));
  }
  return text;
}

std::string to_gitlab(const LintResult& result) {
  constexpr std::array kSeverities{"info", "minor", "major"};
  const std::vector<std::string> ids = identities(result.findings);
  Json issues = Json::array();
  for (const Finding& finding : result.findings) {
    issues.push_back(
        {{"description", printable(finding.message)},
         {"check_name", finding.rule},
         {"fingerprint", ids[issues.size()]},
         {"severity", kSeverities[static_cast<size_t>(finding.severity)]},
         {"location", {{"path", file_of(finding.span)}, {"lines", {{"begin", finding.span.line()}}}}}});
  }
  return dump(issues);
}

std::string to_junit(const LintResult& result) {
  std::string cases;
  std::set<std::string_view> faulty;
  size_t count = result.findings.size();
  for (const Finding& finding : result.findings) {
    faulty.insert(finding.table);
    const std::string file = xml_text(printable(file_of(finding.span)));
    cases += fmt::format(
        "    <testcase classname=\"{0}\" name=\"{1} at {2}:{3}:{4}\" file=\"{2}\" line=\"{3}\">\n"
        "      <failure type=\"{5}\" message=\"{6}\">{7}</failure>\n    </testcase>\n",
        finding.table.empty() ? file : xml_text(printable(finding.table)), finding.rule, file,
        finding.span.line(), finding.span.column(), name_of(finding.severity),
        xml_text(printable(finding.message)), xml_text(whole_text(finding)));
  }
  for (const LintResult::Table& table : result.tables) {
    if (faulty.contains(table.name)) continue;
    cases += fmt::format("    <testcase classname=\"{}\" name=\"no findings\"/>\n",
                         xml_text(printable(table.name)));
    ++count;
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"hbplan\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n{}  "
      "</testsuite>\n</testsuites>\n",
      count, result.findings.size(), cases);
}

}  // namespace hbplan
