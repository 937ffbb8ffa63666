#include "report/first_spec.h"

#include <algorithm>
#include <filesystem>

#include "base/template.h"
#include "base/units.h"
#include "report/page.h"
#include "spec/write_spec.h"
#include "spec/yaml_tree.h"
#include "workload/type_guess.h"

namespace hbplan {
namespace {

constexpr size_t kLatestCommentColumn = 60;
// A field with at most this many values is a category, such as a status.
constexpr size_t kFewValues = 20;

std::string table_name(std::filesystem::path sample) {
  if (!sample.has_filename()) sample = sample.parent_path();
  const std::string file = sample.filename();
  std::string name = file.substr(0, file.find('.'));
  std::replace_if(name.begin(), name.end(), [](char c) { return !is_letter(c) && !is_digit(c); }, '_');
  return std::any_of(name.begin(), name.end(), is_letter) ? name : "records";
}

std::string what_was_seen(const FieldSurvey& survey, int64_t records) {
  if (survey.needs_choice) return "CHOOSE: " + survey.reason;
  std::vector<std::string> facts;
  const bool is_time = survey.field.type == FieldType::time;
  if (!survey.values.empty() && !is_time) {
    facts.push_back(join(survey.values, ", "));
  } else if (survey.distinct > 0) {
    facts.push_back(format_count(survey.distinct, "value") +
                    (survey.distinct == FieldSurvey::kMostCounted ? " or more" : ""));
    const auto text = [&](int64_t value) { return is_time ? format_time(value) : std::to_string(value); };
    if (survey.range)
      facts.back() += fmt::format(", {} to {}", text(survey.range->first), text(survey.range->second));
  }
  if (survey.missing > 0)
    facts.push_back(survey.missing == records ? "always missing"
                                              : "missing in " + format_count(survey.missing, "record"));
  if (!survey.reason.empty()) facts.push_back(survey.reason);
  return join(facts, "; ");
}

std::vector<View> field_lines(const Survey& survey) {
  std::vector<std::string> lines;
  size_t column = 0;
  for (const FieldSurvey& each : survey.fields) {
    lines.push_back(fmt::format("{}: {}", yaml_scalar(each.field.name), write_field(each.field)));
    if (display_width(lines.back()) <= kLatestCommentColumn)
      column = std::max(column, display_width(lines.back()));
  }
  std::vector<View> views;
  for (size_t i = 0; i < lines.size(); ++i) {
    views.push_back(View()
                        .set("line", fmt::format("{:<{}}", lines[i], column))
                        .set("seen", printable(what_was_seen(survey.fields[i], survey.totals.records))));
  }
  return views;
}

// The field that a query is most likely to ask by: an id whose values come back.
const Field& likely_subject(const Survey& survey) {
  const auto rank = [&](const FieldSurvey& each) {
    const Field& field = each.field;
    const bool repeats = each.distinct > kFewValues && each.distinct < FieldSurvey::kMostCounted &&
                         static_cast<int64_t>(2 * each.distinct) <= survey.totals.records;
    return std::tuple(field.type != FieldType::time && field.type != FieldType::floating && !field.rises(),
                      repeats, name_has_word(field.name, {"id"}), field.type == FieldType::string,
                      each.distinct);
  };
  return std::max_element(survey.fields.begin(), survey.fields.end(),
                          [&](const auto& a, const auto& b) { return rank(a) < rank(b); })
      ->field;
}

}  // namespace

std::string write_first_spec(const Survey& survey, const std::string& sample) {
  const std::string time = survey.time ? yaml_scalar(survey.fields[*survey.time].field.name) : "";
  View view;
  view.set("table", yaml_scalar(table_name(sample)))
      .set("sample", yaml_scalar(sample))
      .set("records", format_count(survey.totals.records, "record"))
      .set("fields", field_lines(survey))
      .set("subject", yaml_scalar(likely_subject(survey).name))
      .set("columns", survey.columns.has_header ? "" : join(survey.columns.names, ", "))
      .set("time", time)
      .set("newest_first", "{" + time + ": desc}")
      .flag("in_order", survey.is_in_time_order);
  return render("src/report/first_spec.mustache", view,
                [](std::string_view text) { return std::string(text); });
}

}  // namespace hbplan
