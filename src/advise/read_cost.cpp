#include "advise/read_cost.h"

#include <algorithm>

#include "forecast/reads.h"

namespace hbplan {
namespace {

constexpr double kRowsPerRequest = 100;
// A second table is worth as much trouble as this many more requests for each read.
constexpr double kIndexCharge = 24;
constexpr double kReverseScanFactor = 1.2;
constexpr double kSortFactor = 1.3;
// A sample is a small part of its table, where a full scan would cost far more.
constexpr double kLeastFullScan = 1000;

// A value is read as often as it is written.
double rows_sharing(const std::vector<FieldId>& fields, Profile& profile) {
  return fields.empty() ? static_cast<double>(profile.counted()) : profile.groups(fields).usual;
}

double rows_matching(const Query& query, Profile& profile) {
  return rows_sharing(query.equals, profile) * (query.range ? kRangeShare : 1);
}

}  // namespace

ReadEstimate cost_of(const RowKey& key, const Fields& fields, const Query& query, Profile& profile,
                     int64_t regions) {
  ReadEstimate read{query.name, plan_query(key, fields, query)};
  const QueryPlan& plan = read.plan;
  std::vector<FieldId> narrowing;
  double range_share = 1, buckets = 1;
  read.requests = static_cast<double>(plan.fan_out);
  for (size_t i = 0; i < plan.uses.size(); ++i) {
    const KeyPart& part = key.parts[i];
    const FieldPart* value = part.value();
    if (plan.uses[i] == PartUse::known) {
      // A long hash narrows the read as well as its fields would.
      if (value != nullptr || part.facts().hash_bits >= 16) {
        std::ranges::copy(part.inputs(), std::back_inserter(narrowing));
      } else {
        buckets *= static_cast<double>(part.bucket_count().value_or(1));
      }
    } else if (value != nullptr) {
      const FieldProfile& values = profile.field(value->field);
      const double span = static_cast<double>(values.greatest) - static_cast<double>(values.least) + 1;
      const double bucket_share =
          value->resolution_ms() > 1 ? static_cast<double>(value->resolution_ms()) / std::max(span, 1.0) : 0;
      range_share = std::min(range_share, kRangeShare + bucket_share);
      // A range seldom keeps within one bucket, however short the sample is.
      if (plan.uses[i] == PartUse::each_period)
        read.requests *= std::max(2.0, 1 + kRangeShare / bucket_share);
    }
  }
  const double matching = rows_matching(query, profile);
  read.rows = std::min(rows_sharing(narrowing, profile), rows_sharing({}, profile) / buckets);
  read.rows = std::max(read.rows * range_share, matching);
  if (query.limit && plan.ordering != Ordering::sort)
    read.rows *= std::min(1.0, static_cast<double>(*query.limit) * read.requests / matching);
  const bool reads_all = plan.kind == ReadKind::full_scan;
  if (reads_all) read.requests = static_cast<double>(regions);
  read.cost = read.requests + read.rows / kRowsPerRequest;
  if (reads_all) read.cost = std::max(read.cost, kLeastFullScan);
  read.cost *= plan.reversed ? kReverseScanFactor : plan.ordering == Ordering::sort ? kSortFactor : 1;
  return read;
}

double cost_with_index(const Query& query, Profile& profile) {
  const double rows =
      std::min(rows_matching(query, profile), static_cast<double>(query.limit.value_or(INT64_MAX)));
  return std::min(kIndexCharge + 1 + rows / kRowsPerRequest, kLeastFullScan - 1);
}

}  // namespace hbplan
