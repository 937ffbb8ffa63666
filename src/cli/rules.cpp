#include "lint/rules.h"

#include "base/names.h"
#include "base/units.h"
#include "cli/input.h"
#include "cli/output.h"
#include "lint/facts.h"

namespace hbplan {
namespace {

std::string level_of(const Rule& rule) { return std::string(rule.enabled ? name_of(rule.severity) : "off"); }

// The parts of a rule's page that are YAML or DDL, each with its title.
std::vector<std::pair<std::string_view, std::string>> listings(const Rule& rule) {
  std::string thresholds;
  for (const auto& [name, value] : rule.thresholds)
    thresholds +=
        fmt::format("{}: {}\n", name, name == "size" ? format_bytes(value) : fmt::format("{}", value));
  std::vector<std::pair<std::string_view, std::string>> all{{"Condition", rule.condition},
                                                            {"Thresholds", thresholds},
                                                            {"Fails", rule.failing},
                                                            {"Passes", rule.passing}};
  std::erase_if(all, [](const auto& listing) { return listing.second.empty(); });
  return all;
}

std::string markdown_text(std::string_view text) {
  std::string safe;
  for (const char c : printable(text))
    safe +=
        std::string_view("\\<[|*&").find(c) != std::string_view::npos ? std::string{'\\', c} : std::string{c};
  return safe;
}

std::string as_markdown(const RuleBook& rules, const std::vector<std::string_view>& ids) {
  std::string index =
      "# Rules\n\n`hbplan rules --format markdown` writes this page from the files in `rules/`. "
      "[ci.md](ci.md) tells how to\n"
      "change a rule's severity or thresholds, and how to add your own.\n\n| Rule | Severity | Finds "
      "|\n|---|---|---|\n";
  std::string pages;
  for (const std::string_view id : ids) {
    const Rule& rule = rules[id];
    index += fmt::format("| [{0}](#{0}) | {1} | {2} |\n", id, level_of(rule), markdown_text(rule.summary));
    pages += fmt::format("\n## {}\n\n{}\n\n**Cure.** {}\n", id, markdown_text(rule.reason),
                         markdown_text(rule.cure));
    for (const auto& [title, text] : listings(rule))
      pages += fmt::format("\n{}:\n\n    {}\n", title, replace_all(trim(text), "\n", "\n    "));
  }
  return index + pages;
}

void write_facts(Page& page) {
  std::vector<std::vector<std::string>> rows{{"fact", "of a", "meaning"}};
  for (const Fact& fact : all_facts())
    rows.push_back(
        {fact.name, fact.level == Level::family ? "family" : "table",
         fact.attribute != nullptr ? "The attribute " + to_upper(fact.name) : std::string(fact.meaning)});
  rows.push_back({"setting.KEY", "family", "From its CONFIGURATION or METADATA, or else the table's"});
  rows.push_back({"table_setting.KEY", "table", "From its CONFIGURATION or METADATA"});
  page.table(rows, "lll");
}

void write_rule(const Rule& rule, Page& page) {
  page.add(fmt::format("{}[{}]", level_of(rule), rule.id), style_of(rule.severity))
      .add(": ")
      .line(rule.summary, Style::bold);
  if (!rule.reason.empty()) page.gap().wrapped(rule.reason);
  if (!rule.cure.empty()) page.gap().add("Cure: ", Style::note).wrapped(rule.cure);
  for (const auto& [title, text] : listings(rule)) {
    page.heading(title);
    for (const std::string_view line : split(trim(text), '\n')) page.add("  ").line(line);
  }
}

Exit run_rules(const Arguments& arguments) {
  const RuleBook rules = load_config(arguments).rules;
  const std::string given = arguments.text("ID");
  const std::string id = rules.find(given) != nullptr ? given : to_lower(given);
  if (!id.empty() && rules.find(id) == nullptr)
    throw Error(fmt::format("no rule is named `{}`", id), rules.cure_for_unknown(id));
  Page page = result_page(arguments);
  if (arguments.has("--facts")) {
    write_facts(page);
  } else if (arguments.text("--format") == "markdown") {
    print_result(arguments, as_markdown(rules, id.empty() ? rules.ids() : std::vector<std::string_view>{id}));
    return Exit::passed;
  } else if (id.empty()) {
    std::vector<std::vector<std::string>> rows{{"rule", "severity", "finds"}};
    for (const std::string_view name : rules.ids())
      rows.push_back({std::string(name), level_of(rules[name]), rules[name].summary});
    page.table(rows, "lll");
  } else {
    write_rule(rules[id], page);
  }
  print_result(arguments, page.text());
  return Exit::passed;
}

}  // namespace

Command rules_command() {
  return {"rules",
          "List the rules, or explain one",
          "hbplan rules rising-key",
          {{.name = "ID", .kind = Option::Kind::text, .help = "A rule", .optional = true},
           {"--facts", Option::Kind::flag, "List what a house rule can ask about"},
           config_option(),
           format_option({"text", "markdown"}),
           output_option()},
          run_rules};
}

}  // namespace hbplan
