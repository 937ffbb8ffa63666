// Whether the lead of the key has enough values to keep the regions and the servers busy.
#include <algorithm>
#include <cmath>

#include "base/units.h"
#include "key/part_traits.h"
#include "lint/checks.h"

namespace hbplan {
namespace {

void check_input_values(const Check& check, const KeyPart& lead) {
  const Table& table = check.table;
  if (lead.as<FieldPart>() != nullptr || lead.inputs().empty()) return;
  double values = 1;
  for (const FieldId id : lead.inputs()) values *= table.fields[id].cardinality().value_or(INFINITY);
  const auto* salt = lead.as<SaltPart>();
  const auto places = static_cast<double>(
      salt != nullptr ? salt->buckets : table.splits.regions.value_or(check.plan.regions.size()));
  if (places < 2 || std::isinf(values) ||
      values >= places * check.threshold("few-salt-values", "values_each"))
    return;
  const std::string_view noun = salt != nullptr ? "bucket" : "region";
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

// With a rising part straight after it, each bucket is written at one place only.
void check_servers(const Check& check, const KeyPart& lead) {
  const Table& table = check.table;
  const std::vector<KeyPart>& parts = table.row_key.parts;
  const auto next = std::find_if(parts.begin() + table.row_key.lead() + 1, parts.end(),
                                 [](const KeyPart& part) { return part.as<LiteralPart>() == nullptr; });
  if (!table.cluster.region_servers || next == parts.end() || !rises(*next, table.fields)) return;
  const bool is_field = lead.as<FieldPart>() != nullptr;
  const std::optional<double> buckets = is_field ? table.fields[lead.inputs()[0]].cardinality()
                                                 : std::optional<double>(bucket_count(table.row_key));
  if (!buckets || rises(lead, table.fields)) return;
  const auto servers = static_cast<double>(*table.cluster.region_servers);
  const double skew = std::ceil(*buckets / servers) * servers / *buckets;
  const std::string count = format_count(*buckets, is_field ? "value" : "bucket");
  const std::string cause = fmt::format(
      "`{}` follows {} and only rises, so each of its {} has one live region however often regions split",
      table.fields[next->inputs()[0]].name, describe(lead, table.fields), count);
  if (skew > check.threshold("too-few-buckets", "skew")) {
    check.report({.rule = "too-few-buckets",
                  .span = lead.span,
                  .message = fmt::format("at most {} of {} take writes", format_count(*buckets),
                                         format_count(servers, "server")),
                  .proof = {cause}});
  } else if (!is_field && skew > check.threshold("buckets-out-of-step", "skew")) {
    check.report({.rule = "buckets-out-of-step",
                  .span = lead.span,
                  .message = fmt::format("{} on {} give the busiest {:.1f} times its share of the writes",
                                         count, format_count(servers, "server"), skew),
                  .proof = {cause}});
  }
}

void check_random_salt(const Check& check, const KeyPart& part) {
  const auto* salt = part.as<SaltPart>();
  if (salt == nullptr || salt->algorithm != SaltAlgorithm::random || salt->buckets == 1 ||
      check.table.workload.writes != Writes::upsert)
    return;
  check.report({.rule = "random-salt-on-upserts",
                .span = part.span,
                .message = "an update lands in a random bucket, and leaves the old row where it was",
                .proof = {fmt::format("{} of second writes make a new row",
                                      format_percent(1 - 1.0 / salt->buckets))}});
}

}  // namespace

void check_salts(const Check& check) {
  const RowKey& key = check.table.row_key;
  if (key.lead() == key.parts.size()) return;
  check_input_values(check, key.parts[key.lead()]);
  check_servers(check, key.parts[key.lead()]);
  for (const KeyPart& part : key.parts) check_random_salt(check, part);
}

}  // namespace hbplan
