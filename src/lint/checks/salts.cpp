// Whether the first part of the key has enough values to keep the regions and the servers busy.
#include <algorithm>
#include <cmath>

#include "base/units.h"
#include "key/part_traits.h"
#include "lint/checks.h"

namespace hbplan {
namespace {

void check_input_values(const Check& check, const KeyPart& lead) {
  const Table& table = check.table;
  if (lead.value() != nullptr || lead.inputs().empty()) return;
  double values = 1;
  for (const FieldId id : lead.inputs()) values *= table.fields[id].cardinality().value_or(INFINITY);
  const int32_t buckets = lead.facts().salt_buckets;
  const auto places =
      static_cast<double>(buckets > 0 ? buckets : table.splits.regions.value_or(check.plan.regions.size()));
  if (places < 2 || std::isinf(values) ||
      values >= places * check.threshold("few-salt-values", "values_each"))
    return;
  const std::string_view noun = buckets > 0 ? "bucket" : "region";
  const double empty = places * std::pow(1 - 1 / places, values);
  check.report(
      {.rule = "few-salt-values",
       .span = lead.span,
       .message = fmt::format("{} cannot spread evenly over {}", format_count(values, "value"),
                              format_count(places, noun)),
       .proof = {empty >= 0.5
                     ? fmt::format("a hash places them by chance, which leaves about {} empty",
                                   format_count(empty, noun))
                     : fmt::format("a hash places them by chance: {:.1f} in each {}, give or take {:.1f}",
                                   values / places, noun, std::sqrt(values / places))}});
}

// The server skew where only so many of the regions take writes. A spec that names its servers is also held
// to them where the regions are fewer, since more regions would not help.
double skew_of_live_regions(const Check& check, double live) {
  const Table& table = check.table;
  const auto servers = static_cast<double>(server_count(table));
  const double at_best = table.cluster.region_servers ? std::ceil(live / servers) * servers / live : 1;
  const size_t regions = region_count(table, check.plan).value_or(1);
  if (live >= static_cast<double>(regions)) return at_best;
  std::vector<double> loads(regions);
  std::fill_n(loads.begin(), static_cast<size_t>(live), 1.0);
  return std::max(at_best, Placements(regions, server_count(table)).skew(loads));
}

void check_random_salt(const Check& check, const KeyPart& part) {
  const PartFacts salt = part.facts();
  if (!salt.is_random || salt.salt_buckets <= 1 || check.table.workload.writes != Writes::upsert) return;
  check.report({.rule = "random-salt-on-upserts",
                .span = part.span,
                .message = "an update lands in a random bucket, and leaves the old row where it was",
                .proof = {fmt::format("{} of second writes make a new row",
                                      format_percent(1 - 1.0 / salt.salt_buckets))}});
}

}  // namespace

// With a rising part straight after it, each bucket is written at one place only.
void check_live_regions(const Check& check) {
  const Table& table = check.table;
  const std::vector<KeyPart>& parts = table.row_key.parts;
  if (table.row_key.lead() == parts.size()) return;
  const KeyPart& lead = table.row_key.lead_part();
  const auto next = parts.begin() + table.row_key.next_varying(table.row_key.lead() + 1);
  if (next == parts.end() || !rises(*next, table.fields) || rises(lead, table.fields)) return;
  const bool is_field = lead.value() != nullptr;
  const std::optional<double> buckets =
      is_field ? table.fields[lead.inputs()[0]].cardinality() : std::optional<double>(lead.bucket_count());
  if (!buckets) return;
  const double skew = skew_of_live_regions(check, *buckets);
  const auto servers = static_cast<double>(server_count(table));
  const std::string count = format_count(*buckets, is_field ? "value" : "bucket");
  Finding finding{
      .span = lead.span,
      .message = *buckets < servers
                     ? fmt::format("at most {} of {} take writes", format_count(*buckets),
                                   name_servers(table, SIZE_MAX))
                     : fmt::format("{} on {} give the busiest {:.1f} times its share of the writes", count,
                                   name_servers(table, SIZE_MAX), skew),
      .proof = {fmt::format(
          "`{}` follows {} and only rises, so each of its {} has one live region however often regions split",
          table.fields[next->inputs()[0]].name, describe(lead, table.fields), count)}};
  if (const double limit = check.threshold("too-few-buckets", "skew"); SkewLimits{limit}.is_error(skew)) {
    finding.rule = "too-few-buckets";
    report_hotspot(check, std::move(finding), skew, {limit});
  } else if (!is_field && skew > check.threshold("buckets-out-of-step", "skew")) {
    finding.rule = "buckets-out-of-step";
    check.report(std::move(finding));
  }
}

void check_salts(const Check& check) {
  const RowKey& key = check.table.row_key;
  if (key.lead() == key.parts.size()) return;
  check_input_values(check, key.lead_part());
  for (const KeyPart& part : key.parts) check_random_salt(check, part);
}

}  // namespace hbplan
