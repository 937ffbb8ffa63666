#include "estimate/places.h"

#include <algorithm>
#include <cmath>

#include "workload/kept_records.h"

namespace hbplan {
namespace {

std::vector<uint64_t> place_fingerprints(const Excerpt& excerpt, std::optional<FieldId> qualifier) {
  std::vector<uint64_t> prints;
  for (const Excerpt::Entry& entry : excerpt.entries()) {
    const uint64_t row = fingerprint(entry.key, 0);
    prints.push_back(qualifier ? fingerprint(excerpt.records(), entry.record, {&*qualifier, 1}, row) : row);
  }
  return prints;
}

}  // namespace

PlaceFields::PlaceFields(const Table& table, std::span<const Motion> motions,
                         std::optional<FieldId> qualifier) {
  const auto add = [&](FieldId id, bool moves_on, int64_t period) {
    // An id that rises is still met again, as long as updates are what the table takes.
    const bool is_clock = moves_on && (period > 0 || table.workload.writes == Writes::insert);
    if (!is_clock && std::ranges::count(steady, id) == 0) steady.push_back(id);
    if (!is_clock || (clock && period >= period_ms)) return;
    clock = id;
    period_ms = period;
  };
  const auto period_of = [&](FieldId id, int64_t resolution_ms) {
    return std::max(motions[id].period_ms, table.fields[id].type == FieldType::time ? resolution_ms : 0);
  };
  for (const KeyPart& part : table.row_key.parts) {
    const FieldPart* value = part.value();
    if (part.facts().is_random) buckets *= static_cast<double>(part.bucket_count().value_or(1));
    for (const FieldId id : part.inputs()) {
      const bool comes_round = value != nullptr && value->format && !motion_of(part, motions).moves_on;
      add(id, motions[id].moves_on && !comes_round,
          period_of(id, value != nullptr ? value->resolution_ms() : 1));
    }
  }
  if (qualifier) add(*qualifier, motions[*qualifier].moves_on, period_of(*qualifier, 1));
}

double PlaceFields::periods_in(double days) const {
  return !clock           ? 1
         : period_ms == 0 ? INFINITY
                          : std::max(1.0, days * kDayMs / static_cast<double>(period_ms));
}

double PlaceFields::most(const Fields& fields, double days) const {
  double places = buckets * periods_in(days);
  for (const FieldId id : steady) places *= fields[id].cardinality().value_or(INFINITY);
  return places;
}

double periods_sampled(const Table& table, const Excerpt& excerpt, const PlaceFields& fields) {
  if (!fields.has_periods()) return 1;
  if (table.fields[*fields.clock].type != FieldType::time)
    return DistinctValues(fingerprints(excerpt, {&*fields.clock, 1})).count();
  std::vector<uint64_t> periods;
  for (const int64_t time : excerpt.records().columns[*fields.clock].number)
    periods.push_back(mix_bits(floor_divide(time, fields.period_ms)));
  return DistinctValues(periods).count();
}

std::vector<uint64_t> fingerprints(const Excerpt& excerpt, std::span<const FieldId> fields) {
  std::vector<uint64_t> prints;
  for (const Excerpt::Entry& entry : excerpt.entries())
    prints.push_back(fingerprint(excerpt.records(), entry.record, fields));
  return prints;
}

Places::Places(const Table& table, const Excerpt& excerpt, std::span<const Motion> motions,
               std::optional<FieldId> qualifier)
    : table_(table),
      fields_(table, motions, qualifier),
      periods_(periods_sampled(table, excerpt, fields_)),
      writes_(static_cast<double>(excerpt.writes())),
      distinct_(place_fingerprints(excerpt, qualifier), periods_) {
  // The excerpt has every heavy row, and its share of the others.
  for (const DistinctValues::Value& value : distinct_.values())
    in_sample_ += excerpt.entries()[value.first].in_heavy_row() && !qualifier ? 1 : 1 / excerpt.share();
  in_sample_ = std::min(in_sample_, writes_);
}

double Places::after(double writes, double days, bool are_new, Outlook outlook) const {
  const double times = writes / writes_;
  double places = in_sample_ * times;
  if (!are_new && (!fields_.clock || fields_.has_periods())) {
    const double longer = fields_.periods_in(days) / periods_;
    places = in_sample_ * longer * distinct_.count_at(times / longer, outlook) / distinct_.count();
    // The spec's count of values outranks a guess that they run out sooner.
    const auto is_counted = [&](FieldId id) { return table_.fields[id].distinct.has_value(); };
    if (fields_.steady.size() == 1 && is_counted(fields_.steady[0]) && outlook != Outlook::least)
      places = in_sample_ * times;
  }
  return std::min(
      {places, writes, std::max(fields_.most(table_.fields, days), in_sample_ * std::min(times, 1.0))});
}

double Places::writes_kept(double writes, double places, double versions) const {
  if (versions <= 1) return places;
  double seen = 0;
  for (const DistinctValues::Value& value : distinct_.values()) seen += value.writes;
  const double busier = writes / places / (seen / distinct_.count());
  double kept = 0;
  for (const DistinctValues::Value& value : distinct_.values())
    kept += std::min(versions, value.writes * busier);
  return std::max(places, kept * places / distinct_.count());
}

Growth::Growth(const Table& table, const Excerpt& excerpt, const Estimate& estimate,
               std::span<const FieldId> fields)
    : distinct_(fingerprints(excerpt, fields)) {
  // Past this, the declared volume is more likely a larger business than the sample a thinner one.
  constexpr double kThinnestSample = 100;
  constexpr double kShortSampleMs = 30 * kMinuteMs, kSession = 100;
  const std::vector<Excerpt::Entry>& entries = excerpt.entries();
  const auto is_bounded = [&](FieldId id) {
    return table.fields[id].distinct || !table.fields[id].values.empty();
  };
  if (table.workload.time && !table.workload.rows && !std::ranges::all_of(fields, is_bounded) &&
      static_cast<double>(entries.back().arrival) - static_cast<double>(entries.front().arrival) <
          kShortSampleMs)
    largest_session_ = kSession;
  if (distinct_.are_mostly_single()) {
    hidden_ = std::clamp(estimate.thinning, 1.0, kThinnestSample);
  } else if (fields.size() == 1 && table.fields[fields[0]].distinct && excerpt.share() == 1) {
    const double likely = distinct_.count_at(estimate.writes / static_cast<double>(excerpt.writes()));
    unseen_ = std::max(1.0, static_cast<double>(*table.fields[fields[0]].distinct) / likely);
  }
}

double Growth::credit(size_t write) const {
  const DistinctValues::Value& value = distinct_.of(write);
  if (!keeps_share(write) || distinct_.stands_out(value)) return 1;
  return std::min(1.0, distinct_.fellows() / (value.writes - 1));
}

}  // namespace hbplan
