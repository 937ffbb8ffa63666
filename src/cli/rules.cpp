#include "lint/rules.h"

#include "base/names.h"
#include "cli/output.h"

namespace hbplan {
namespace {

void write_rule(const Rule& rule, Page& page) {
  page.add(fmt::format("{}[{}]", name_of(rule.severity), rule.id), style_of(rule.severity))
      .add(": ")
      .line(rule.summary, Style::bold);
  page.line().wrapped(rule.reason).line().add("Cure: ", Style::note).wrapped(rule.cure);
  if (!rule.thresholds.empty()) page.heading("Thresholds");
  for (const auto& [name, value] : rule.thresholds) page.line(fmt::format("  {}: {}", name, value));
  for (const auto& [title, example] : {std::pair{"Fails", &rule.failing}, {"Passes", &rule.passing}}) {
    page.heading(title);
    for (const std::string_view line : split(trim(*example), '\n')) page.add("  ").line(line);
  }
}

Exit run(const Arguments& arguments) {
  const RuleBook& rules = RuleBook::built_in();
  const std::string id = to_lower(arguments.text("ID"));
  std::vector<std::string_view> ids;
  std::vector<std::vector<std::string>> rows{{"rule", "severity", "finds"}};
  for (const auto& [name, rule] : rules.all()) {
    ids.push_back(name);
    rows.push_back({name, std::string(name_of(rule.severity)), rule.summary});
  }
  Page page = result_page(arguments);
  if (id.empty()) {
    page.table(rows, "lll");
  } else if (rules.all().contains(id)) {
    write_rule(rules[id], page);
  } else {
    throw Error(fmt::format("no rule is named `{}`", id),
                nearest_name(id, ids) ? suggest(id, ids) : "`hbplan rules` lists them");
  }
  print_result(arguments, page.text());
  return Exit::passed;
}

}  // namespace

Command rules_command() {
  return {"rules",
          "List the rules, or explain one",
          "hbplan rules rising-key",
          {{.name = "ID", .kind = Option::Kind::text, .help = "A rule", .optional = true}, output_option()},
          run};
}

}  // namespace hbplan
