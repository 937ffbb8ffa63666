#include "lint/hotspots.h"

#include <cmath>

#include "base/units.h"
#include "key/part_traits.h"
#include "lint/checks.h"
#include "workload/field_dates.h"

namespace hbplan {

SkewLimits skew_limits(const RuleBook& rules, std::string_view rule) {
  return {rules.threshold(rule, "skew"), rules.threshold(rule, "warning_skew")};
}

void report_hotspot(const Check& check, Finding finding, double server_skew, const SkewLimits& limits) {
  const std::optional<double> per_day = check.table.workload.rows_per_day;
  if (!limits.is_error(server_skew)) {
    finding.severity = Severity::warning;
  } else if (per_day && *per_day < check.threshold("hot-range", "writes_per_day")) {
    finding.severity = Severity::warning;
    finding.proof.push_back(fmt::format("the table takes only {} a day, which one server can bear",
                                        format_count(*per_day, "write")));
  }
  check.report(std::move(finding));
}

void report_hotspot(const Check& check, Finding finding, double server_skew) {
  report_hotspot(check, std::move(finding), server_skew, skew_limits(check.rules));
}

void report_rising_lead(const Check& check, std::string label) {
  const Table& table = check.table;
  const KeyPart& lead = table.row_key.lead_part();
  report_hotspot(
      check,
      {.rule = "rising-key",
       .span = lead.span,
       .message = fmt::format("`{}` leads the key and keeps moving on, so one region takes every new write",
                              table.fields[lead.inputs().at(0)].name),
       .label = std::move(label),
       .proof = {"no choice of splits helps: future keys lie beyond the last boundary, however even "
                 "the totals look"},
       .help = cure_for_rising_key(table, check.plan.lead_is_date)},
      INFINITY);
}

std::string cure_for_rising_key(const Table& table, bool is_date) {
  const KeyPart& lead = table.row_key.lead_part();
  const std::vector<FieldId> inputs = lead.inputs();
  if (inputs.empty() || scatters(lead))
    return "hash a field that has many values at any one moment, such as an id (changes key bytes)";
  if (table.workload.lists_keys) {
    return "put a few hex digits of the key's hash in front of it, which keeps gets and loses scans by "
           "range; to compare keys, declare the records' `fields` and run `hbplan advise`";
  }
  const Field& field = table.fields[inputs[0]];
  if (field.type != FieldType::time && !is_date && !starts_with_date(std::to_string(field.min.value_or(0)))) {
    return fmt::format(
        "put `{{hash: [{0}], length: 4}}` first, or write `{{field: {0}, reverse: true}}`: both keep gets "
        "and lose scans by range",
        field.name);
  }
  return "lead with a hash of the id that reads ask for; if reads go by time alone, lead with a salt and "
         "scan every bucket";
}

std::string name_servers(const Table& table, size_t regions) {
  const size_t servers = server_count(table);
  if (regions < servers) return fmt::format("the {} in use", format_count(regions, "server"));
  return (table.cluster.region_servers ? "" : "an assumed ") + format_count(servers, "server");
}

std::string name_rate(double per_day) {
  constexpr double kDaySeconds = 86400;
  const bool is_slow = per_day < 10 * kDaySeconds;
  const double rate = std::max(1.0, is_slow ? per_day : per_day / kDaySeconds);
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(rate)) - 1));
  return fmt::format("about {} a {}", format_count(std::round(rate / unit) * unit),
                     is_slow ? "day" : "second");
}

}  // namespace hbplan
