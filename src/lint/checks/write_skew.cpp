// Turns the replay's verdict into a finding.
#include "base/units.h"
#include "key/part_traits.h"
#include "lint/checks.h"

namespace hbplan {
namespace {

std::string name_value(const std::string& text) {
  return text.empty() ? "the empty value" : fmt::format("`{}`", abbreviate(text, 40));
}

std::string name_lead(const Table& table) {
  std::vector<std::string_view> names;
  for (const FieldId id : lead_fields(table.row_key)) names.push_back(table.fields[id].name);
  return fmt::format("`{}`", join(names, ", "));
}

std::string list_heavy_values(const Diagnosis& diagnosis) {
  std::vector<std::string> phrases;
  for (const Diagnosis::Value& value : diagnosis.heavy_values)
    phrases.push_back(fmt::format("{} has {}", name_value(value.text), format_percent(value.share)));
  return join(phrases, ", ");
}

std::string describe_window(const Skew& skew, size_t regions) {
  return fmt::format("in a typical {} the busiest region takes {}, {:.1f} times the mean",
                     skew.window_ms && skew.windows > 1
                         ? format_duration(*skew.window_ms)
                         : fmt::format("run of {} writes", format_count(skew.window_writes)),
                     format_percent(skew.typical_window / static_cast<double>(regions)), skew.typical_window);
}

Finding hot_value(const Table& table, const Diagnosis& diagnosis) {
  const Diagnosis::Value& top = diagnosis.heavy_values[0];
  Finding finding{.rule = "hot-value",
                  .message = fmt::format("{} of {} takes {} of all writes, and no split can spread it",
                                         name_value(top.text), name_lead(table), format_percent(top.share))};
  if (diagnosis.heavy_values.size() > 1) finding.proof = {list_heavy_values(diagnosis)};
  if (top.text.empty())
    finding.help =
        "give records with no value an id of their own, keep them in another table, or hash a second field "
        "with this one";
  return finding;
}

Finding hot_range(const Check& check, const Replay& replay, const KeyPart& lead) {
  const size_t region = *replay.skew.hot_region, regions = check.plan.regions.size();
  Finding finding{.rule = "hot-range",
                  .message = fmt::format("region {} of {} takes {} of all writes", region + 1, regions,
                                         format_percent(replay.skew.total / static_cast<double>(regions)))};
  const Diagnosis& diagnosis = replay.diagnosis;
  if (!diagnosis.heavy_values.empty())
    finding.proof = {fmt::format("of {}, {}", name_lead(check.table), list_heavy_values(diagnosis))};
  if (check.plan.basis == Plan::Basis::declared) {
    finding.span = check.table.splits.span;
    finding.help = fmt::format("write `splits: {{regions: {}}}` to have them planned for this key", regions);
  } else if (scatters(lead) && diagnosis.lead_values > 0) {
    finding.proof.push_back(fmt::format("the sample has {} of {}, and several busy ones fall in that region",
                                        format_count(diagnosis.lead_values, "value"),
                                        name_lead(check.table)));
    finding.help = "lead with a hash of a field that has more values, or of two fields together";
  } else {
    finding.help = "the splits even out bytes, and this range has many small writes: put a hash first";
  }
  return finding;
}

}  // namespace

void check_write_skew(const Check& check, const Replay& replay) {
  const Table& table = check.table;
  const Diagnosis& diagnosis = replay.diagnosis;
  const size_t regions = check.plan.regions.size();
  const KeyPart& lead = table.row_key.parts[std::min(table.row_key.lead(), table.row_key.parts.size() - 1)];
  const std::string idle = fmt::format("{} of {} get next to no writes", diagnosis.idle_regions.size(),
                                       format_count(regions, "region"));

  Finding finding;
  switch (diagnosis.verdict) {
    case Verdict::even:
    case Verdict::one_region: return;
    case Verdict::idle_regions:
      return check.report({.rule = "idle-regions",
                           .span = table.splits.span.or_else(lead.span),
                           .message = idle,
                           .label = name_regions(diagnosis.idle_regions)});
    case Verdict::hot_value: finding = hot_value(table, diagnosis); break;
    case Verdict::hot_range: finding = hot_range(check, replay, lead); break;
    case Verdict::moving_hotspot:
      finding = {
          .rule = "moving-hotspot",
          .message = fmt::format("at any moment the writes crowd into one place, because {} moves with time",
                                 describe(lead, table.fields)),
          .proof = {fmt::format(
              "over the whole run the busiest region has {:.2f} times the mean; no choice of splits helps",
              replay.skew.total)},
          .help = cure_for_rising_key(table)};
      if (!table.workload.time)
        finding.proof.emplace_back(
            "the file's order was taken as the order of arrival; a sorted export needs "
            "`workload.time`, or shuffling");
      break;
  }
  finding.span = finding.span.or_else(lead.span);
  finding.proof.insert(finding.proof.begin(), describe_window(replay.skew, regions));
  if (!diagnosis.idle_regions.empty()) finding.proof.push_back(idle);
  check.report(std::move(finding));
}

}  // namespace hbplan
