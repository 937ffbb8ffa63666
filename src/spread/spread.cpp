#include "spread/spread.h"

#include <algorithm>
#include <cmath>

#include "key/part_traits.h"
#include "spread/cause.h"
#include "spread/tomorrow.h"
#include "spread/workers.h"

namespace hbplan {
namespace {

// With this many records for each server, a value that doubles one's load for a tenth of the time has ten.
constexpr double kRecordsForEachServer = 100;

struct Evidence {
  double draws = 0;    // Of equal size, that would vary as much as these do.
  double count = 0;    // Whatever their sizes.
  double largest = 0;  // The largest one's share of the writes.
};

Evidence weigh(const Traffic& traffic) {
  std::vector<double> sizes(traffic.draws.size());
  const auto all = static_cast<double>(traffic.size());
  Evidence evidence{.count = static_cast<double>(sizes.size())};
  for (const Request& request : traffic.requests) ++sizes[request.draw];
  double squares = 0;
  for (const double size : sizes) squares += size * size;
  evidence.draws = all * all / squares;
  evidence.largest = std::ranges::max(sizes) / all;
  return evidence;
}

class Judge {
 public:
  Judge(const Table& table, const Plan& plan, size_t regions, const Arrivals& arrivals,
        const SkewLimits& limits)
      : table_(table),
        plan_(plan),
        arrivals_(arrivals),
        traffic_(arrivals.traffic()),
        limits_(limits),
        lead_(table.row_key.lead_part()),
        meter_(traffic_.draws, regions, server_count(table)),
        evidence_(weigh(traffic_)),
        moving_part_(first_moving_part(table, plan.regions, arrivals)) {}

  Spread judge() {
    Spread spread{.servers = server_count(table_),
                  .even_share = meter_.placements().even_share(),
                  .draws = evidence_.draws * traffic_.stands_for,
                  .lead_moves_on = is_lead(moving_part_) && arrivals_.motions()[*moving_part_].moves_on};
    if (meter_.placements().servers() == 1) return spread;
    Peak peak = find_peak(traffic_, meter_, limits_);
    const bool is_tomorrow = look_ahead(peak);
    spread.peak = peak.skew;
    if (limits_.is_hot(peak.skew))
      spread.hotspot =
          explain({table_, plan_, arrivals_, peak, blamed_part(peak), is_tomorrow, do_new_keys_crowd(peak)});
    // The stretches that were measured take in some time before and after a burst.
    if (spread.hotspot && spread.hotspot->cause == Cause::one_value && spread.hotspot->period) {
      const double share = spread.hotspot->values[0].share, even = spread.even_share;
      if (limits_.is_error(spread.peak)) spread.peak = std::max(spread.peak, share / even + 1 - share);
    }
    if (!limits_.is_error(peak.skew)) check_evidence(peak, spread);
    return spread;
  }

 private:
  [[nodiscard]] bool is_lead(std::optional<size_t> part) const { return part == table_.row_key.lead(); }

  // Many keys have a time somewhere. It is to blame only if it alone would do much of the harm.
  [[nodiscard]] std::optional<size_t> blamed_part(const Peak& peak) const {
    return is_lead(moving_part_) || skew_of_moving_part_ - 1 >= (peak.skew - 1) / 2 ? moving_part_
                                                                                    : std::nullopt;
  }

  [[nodiscard]] bool do_new_keys_crowd(const Peak& peak) const {
    return skew_of_new_keys_ - 1 >= (peak.skew - 1) / 2;
  }

  // Returns whether the writes after the sample are the peak.
  bool look_ahead(Peak& peak) {
    bool is_tomorrow = false;
    const auto consider = [&](std::vector<Request> later, bool is_certain) {
      if (later.empty()) return 1.0;
      const Reading reading =
          meter_.measure(later, {.shortest_burst = 0.1 * static_cast<double>(later.size())});
      const double skew = is_certain ? meter_.as_seen(later) : reading.shown();
      peak.suspected = std::max(peak.suspected, reading.likely);
      if (!is_clearly_worse(skew, peak.skew, limits_)) return skew;
      tomorrow_ = std::move(later);
      peak = {skew, peak.steady, peak.suspected, {tomorrow_}};
      is_tomorrow = true;
      return skew;
    };
    if (moving_part_) {
      // Where the lead moves on, all of them go to one region, and that needs no evidence.
      skew_of_moving_part_ = consider(at_a_later_moment(table_, plan_, arrivals_),
                                      is_lead(moving_part_) && arrivals_.motions()[*moving_part_].moves_on);
    }
    if (plan_.basis != Plan::Basis::key_space || !scatters(lead_))
      skew_of_new_keys_ = consider(on_earlier_splits(plan_.regions, arrivals_), false);
    return is_tomorrow;
  }

  // How many times as large the sample would have to be to rule a hotspot out.
  [[nodiscard]] double shortfall(const Peak& peak) const {
    const auto servers = static_cast<double>(meter_.placements().servers());
    const double records = static_cast<double>(traffic_.size());
    // Under a hash, a few visits are enough to show that visits are short. Other keys need enough to try
    // every split.
    const bool is_placed_by_hash = scatters(lead_) && plan_.basis == Plan::Basis::key_space && !moving_part_;
    if (is_placed_by_hash && spreads_any_records(table_)) return 0;
    const double draws_needed =
        std::max(traffic_.has_time ? 30.0 : 100.0, is_placed_by_hash ? 0 : 3 * servers);
    double times = std::max(kRecordsForEachServer * servers / records, draws_needed / evidence_.count);
    // One visit as large as this may be a burst.
    times = std::max(times, evidence_.largest / 0.1);
    return limits_.is_error(peak.suspected) || traffic_.has_doubtful_burst ? std::max(times, 4.0) : times;
  }

  std::optional<double> too_few_workers() {
    // Values that fall at random, four for each server, give the busiest about twice its share.
    const double enough = 4.0 * static_cast<double>(meter_.placements().servers());
    const std::optional<double> workers = count_workers(traffic_);
    if (!workers || *workers >= enough || !limits_.is_hot(meter_.as_seen(traffic_.requests)))
      return std::nullopt;
    // The spec may say that the sample has only some of the values.
    const auto has_more = [&](FieldId id) {
      return table_.fields[id].distinct.value_or(0) > 5 * std::ssize(traffic_.draws);
    };
    return std::ranges::any_of(lead_.inputs(), has_more) ? std::nullopt : workers;
  }

  void check_evidence(const Peak& peak, Spread& spread) {
    spread.few_at_a_time = too_few_workers();
    double times = shortfall(peak);
    if (plan_.basis == Plan::Basis::sample) {
      const double expected =
          skew_of_sampled_splits(spread.draws, meter_.placements().regions(), spread.servers);
      // The sample shows what to expect of such splits, not what these very ones will do.
      constexpr double kMargin = 1.15, kDrawsToTell = 30, kAmpleForEachServer = 50;
      if (limits_.is_error(expected / kMargin) && spread.draws >= kDrawsToTell) {
        spread.peak = expected;
        spread.hotspot = Hotspot{.cause = Cause::thin_splits, .is_tomorrow = true};
      }
      if (limits_.is_error(std::hypot(expected - 1, peak.skew - 1) * kMargin + 1) && expected > 1.3)
        times =
            std::max({times, 2.0, kAmpleForEachServer * static_cast<double>(spread.servers) / spread.draws});
    }
    if (times <= 1) return;
    const double needed = times * static_cast<double>(arrivals_.writes());
    const double unit = std::pow(10, std::floor(std::log10(needed)));
    spread.records_needed = std::ceil(needed / unit - 1e-9) * unit;
  }

  const Table& table_;
  const Plan& plan_;
  const Arrivals& arrivals_;
  const Traffic& traffic_;
  const SkewLimits& limits_;
  const KeyPart& lead_;
  SkewMeter meter_;
  Evidence evidence_;
  std::optional<size_t> moving_part_;
  double skew_of_moving_part_ = 1, skew_of_new_keys_ = 1;
  std::vector<Request> tomorrow_;
};

}  // namespace

Spread judge_spread(const Table& table, const Plan& plan, size_t regions, const Arrivals& arrivals,
                    const SkewLimits& limits) {
  return Judge(table, plan, regions, arrivals, limits).judge();
}

bool spreads_any_records(const Table& table) {
  const RowKey& key = table.row_key;
  if (key.lead() == key.parts.size() || !scatters(key.lead_part())) return false;
  const std::vector<FieldId> inputs = key.lead_part().inputs();
  // With `insert`, a hash of all the key's fields is new in every record.
  const auto is_input = [&](FieldId id) { return std::ranges::count(inputs, id) > 0; };
  const auto is_covered = [&](const KeyPart& part) { return std::ranges::all_of(part.inputs(), is_input); };
  const bool is_wide =
      std::ranges::any_of(table.families, [](const Family& f) { return f.qualifier.has_value(); });
  return inputs.empty() ||
         (table.workload.writes == Writes::insert && !is_wide && std::ranges::all_of(key.parts, is_covered));
}

}  // namespace hbplan
