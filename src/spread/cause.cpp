#include "spread/cause.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <set>

#include "base/random.h"
#include "base/units.h"
#include "key/part_traits.h"

namespace hbplan {
namespace {

constexpr size_t kMostValues = 5, kStretchesToRead = 12;

// The writes of one value that is more than a short visit.
struct Busy {
  Draw draw;
  double writes = 0;
};

// What one hot stretch holds.
struct Contents {
  double writes = 0;
  std::vector<Busy> values;  // The busiest first.
  size_t region = 0;
  double region_writes = 0;
  // How much more often than on even regions two writes meet in one; and how often they share a value too.
  double meetings = 0, meetings_of_values = 0;
};

// Mixed, because the map goes by the low bits alone.
uint64_t pair_of(uint32_t high, uint32_t low) { return mix_bits(uint64_t{high} << 32 | low); }

double sum_of_squares(const tsl::robin_map<uint64_t, double>& counts) {
  double sum = 0;
  for (const auto& [key, count] : counts) sum += count * count;
  return sum;
}

Contents look_into(Peak::Stretch stretch, const Traffic& traffic, size_t regions) {
  tsl::robin_map<uint64_t, double> by_region, by_draw, by_value, by_lasting_draw;
  tsl::robin_map<uint32_t, Busy> values;
  for (const Request& request : stretch) {
    const Draw& draw = traffic.draw_of(request);
    ++by_region[request.region];
    ++by_draw[pair_of(request.draw, request.region)];
    if (draw.presence == Presence::passing) continue;
    ++by_value[pair_of(draw.value, request.region)];
    ++by_lasting_draw[pair_of(request.draw, request.region)];
    Busy& busy = values.try_emplace(draw.value, Busy{draw}).first.value();
    ++busy.writes;
    if (draw.presence == Presence::burst) busy.draw = draw;
  }
  Contents contents{static_cast<double>(stretch.size())};
  for (const auto& [value, busy] : values) contents.values.push_back(busy);
  std::ranges::sort(contents.values, {},
                    [](const Busy& busy) { return std::pair(-busy.writes, busy.draw.value); });
  const auto busiest =
      std::ranges::max(by_region, {}, [](const auto& each) { return std::pair(each.second, ~each.first); });
  contents.region = busiest.first;
  contents.region_writes = busiest.second;
  const double within_draws = sum_of_squares(by_draw);
  contents.meetings = sum_of_squares(by_region) - within_draws -
                      (contents.writes * contents.writes - within_draws) / static_cast<double>(regions);
  contents.meetings_of_values = sum_of_squares(by_value) - sum_of_squares(by_lasting_draw);
  return contents;
}

class Explainer {
 public:
  explicit Explainer(const HotPeak& hot)
      : hot_(hot), key_(hot.table.row_key), traffic_(hot.arrivals.traffic()) {
    const std::vector<Peak::Stretch>& stretches = hot.peak.stretches;
    for (size_t i = 0; i < stretches.size(); i += stretches.size() / kStretchesToRead + 1)
      contents_.push_back(look_into(stretches[i], traffic_, hot.plan.regions.size()));
  }

  Hotspot explain() {
    const Contents& worst = *std::ranges::max_element(
        contents_, {}, [](const Contents& each) { return each.region_writes / each.writes; });
    hotspot_ = {.is_tomorrow = hot_.is_tomorrow,
                .share = hot_.peak.share,
                .region = worst.region,
                .region_share = worst.region_writes / worst.writes,
                .part = hot_.moving_part};
    // A value that overloads a server on average is named with its share of all writes.
    const Contents whole = look_into(traffic_.requests, traffic_, hot_.plan.regions.size());
    hotspot_.values_last = !worst.values.empty() && worst.values[0].draw.presence == Presence::lasting &&
                           whole.values[0].draw.presence == Presence::lasting &&
                           whole.values[0].writes / whole.writes >= worst.values[0].writes / worst.writes / 3;
    name_values(hotspot_.values_last ? whole : worst);
    hotspot_.cause = find_cause(worst);
    const auto is_on_the_hour = [](const Request& request) { return request.time % kHourMs == 0; };
    hotspot_.rests_on_file_order =
        !traffic_.has_time || std::ranges::all_of(traffic_.requests, is_on_the_hour);
    hotspot_.values_take_turns = values_take_turns();
    hotspot_.is_coarse = hotspot_.part && hot_.arrivals.motions()[*hotspot_.part].period_ms > 0;
    if (hotspot_.cause == Cause::one_value && worst.values[0].draw.presence == Presence::burst) {
      time_burst(worst.values[0].draw);
    } else if (!hot_.is_tomorrow && hot_.peak.share < 0.5 && !hotspot_.values_last) {
      time_stretches();
    }
    return std::move(hotspot_);
  }

 private:
  [[nodiscard]] bool is_steady() const {
    return !hot_.is_tomorrow && hot_.peak.steady - 1 >= (hot_.peak.skew - 1) / 2;
  }

  [[nodiscard]] bool is_due_to_values() const {
    double meetings = 0, of_values = 0;
    for (const Contents& each : contents_) {
      meetings += each.meetings;
      of_values += each.meetings_of_values;
    }
    return of_values > 0 && of_values >= 0.4 * meetings;
  }

  // Each has most of the writes for a while, and they follow one another.
  [[nodiscard]] bool values_take_turns() const {
    std::set<uint32_t> busiest;
    for (const Contents& each : contents_) {
      if (!each.values.empty() && each.values[0].draw.presence == Presence::burst &&
          each.values[0].writes >= 0.7 * each.writes)
        busiest.insert(each.values[0].draw.value);
    }
    return busiest.size() >= 3 && hot_.peak.share > 0.5;
  }

  // The next part that differs between the records of one value.
  [[nodiscard]] std::optional<size_t> part_after(const Arrivals::Depth& depth) const {
    const auto is_held = [&](FieldId id) { return std::ranges::count(depth.fields, id) > 0; };
    for (size_t part = depth.last_part + 1; part < key_.parts.size(); ++part) {
      if (!std::ranges::all_of(key_.parts[part].inputs(), is_held)) return part;
    }
    return std::nullopt;
  }

  [[nodiscard]] Cause cause_among_values(const Contents& worst) const {
    if (values_take_turns()) return Cause::arrival_order;
    const Busy& top = worst.values[0];
    const Arrivals::Depth& depth = hot_.arrivals.depths()[top.draw.depth];
    const std::optional<size_t> next = part_after(depth);
    const bool next_moves = next && hot_.arrivals.motions()[*next].moves_on;
    const bool is_divisible = next && !next_moves && !scatters(key_.parts[depth.last_part]);
    if (is_divisible && top.draw.presence == Presence::lasting && !is_steady()) return Cause::arrival_order;
    if (is_divisible && top.draw.presence == Presence::lasting && hot_.plan.basis == Plan::Basis::declared)
      return Cause::splits;
    const double server_share =
        1 / static_cast<double>(std::min(server_count(hot_.table), hot_.plan.regions.size()));
    const size_t rival = std::min(worst.values.size(), server_count(hot_.table)) - 1;
    const bool stands_out =
        top.writes / worst.writes >= 1.25 * server_share || top.writes >= 3 * worst.values[rival].writes;
    return stands_out ? Cause::one_value : Cause::few_values;
  }

  // A few buckets before a part that moves on leave the other regions nothing to take, whatever the splits.
  [[nodiscard]] bool has_too_few_buckets() const {
    const std::optional<int64_t> buckets = key_.lead_part().bucket_count();
    if (!buckets || *buckets >= std::ssize(hot_.plan.regions.boundaries()) + 1) return false;
    const size_t next = key_.next_varying(key_.lead() + 1);
    return next < key_.parts.size() && hot_.arrivals.motions()[next].moves_on;
  }

  // A few values that are about equally busy, such as log levels, have several regions each. If a time or a
  // counter follows them, that is why only one of those regions takes writes. Returns that part.
  [[nodiscard]] std::optional<size_t> clock_behind_few_values(const Contents& worst) const {
    const std::vector<Busy>& values = worst.values;
    if (values.size() < 2 || 2 * values.size() > hot_.plan.regions.size() || scatters(key_.lead_part()) ||
        values[0].draw.presence != Presence::lasting ||
        values[0].writes > 2 * values[values.size() / 2].writes)
      return std::nullopt;
    const std::optional<size_t> next = part_after(hot_.arrivals.depths()[values[0].draw.depth]);
    return next && hot_.arrivals.motions()[*next].moves_on ? next : std::nullopt;
  }

  Cause find_cause(const Contents& worst) {
    if (hot_.moving_part == key_.lead()) return Cause::clock;
    if (const std::optional<size_t> part = clock_behind_few_values(worst); part && is_due_to_values()) {
      hotspot_.part = part;
      return Cause::clock;
    }
    if (is_due_to_values() && !worst.values.empty()) return cause_among_values(worst);
    if (has_too_few_buckets()) {
      if (!hotspot_.part) hotspot_.part = key_.lead() + 1;
      return Cause::clock;
    }
    if (is_steady()) return Cause::splits;
    return hot_.moving_part || hot_.is_tomorrow || hot_.keys_move_on ? Cause::clock : Cause::arrival_order;
  }

  void name_values(const Contents& worst) {
    if (worst.values.empty()) return;
    const size_t depth = worst.values[0].draw.depth;
    hotspot_.fields = hot_.arrivals.depths()[depth].fields;
    hotspot_.distinct_values = worst.values.size();
    const double least = worst.writes / static_cast<double>(2 * server_count(hot_.table));
    for (const Busy& busy : worst.values) {
      if (hotspot_.values.size() == kMostValues || (!hotspot_.values.empty() && busy.writes < least)) break;
      if (busy.draw.depth != depth) continue;
      std::vector<std::string_view> texts;
      for (const FieldId id : hotspot_.fields)
        texts.push_back(hot_.arrivals.records().columns[id].text[hot_.arrivals.record(busy.draw.value)]);
      hotspot_.values.push_back({join(texts, ", "), busy.writes / worst.writes});
    }
  }

  void set_period(Peak::Stretch stretch) {
    const std::vector<Request>& all = traffic_.requests;
    hotspot_.share = static_cast<double>(stretch.size()) / static_cast<double>(all.size());
    if (!traffic_.has_time) {
      const auto number = [&](const Request& request) {
        return 1 + static_cast<int64_t>(static_cast<double>(&request - all.data()) * traffic_.stands_for);
      };
      hotspot_.period = {number(stretch.front()), number(stretch.back()), false};
      return;
    }
    hotspot_.period = {stretch.front().time, stretch.back().time, true};
    const auto span = [](Peak::Stretch some) {
      return static_cast<double>(some.back().time) - static_cast<double>(some.front().time);
    };
    if (span(stretch) > 0) hotspot_.pace = hotspot_.share * span(all) / span(stretch);
  }

  // From the burst's first record to its last, and the value's share in that time.
  void time_burst(const Draw& burst) {
    const auto is_in_it = [&](const Request& request) {
      const Draw& draw = traffic_.draw_of(request);
      return draw.presence == Presence::burst && draw.value == burst.value && draw.extent == burst.extent;
    };
    const auto first = std::ranges::find_if(traffic_.requests, is_in_it);
    const Peak::Stretch stretch(first, burst.extent);
    set_period(stretch);
    hotspot_.values.resize(1);
    hotspot_.values[0].share = static_cast<double>(std::ranges::count_if(stretch, is_in_it)) / burst.extent;
  }

  // Only where the hot stretches lie together.
  void time_stretches() {
    const Peak::Stretch covered(hot_.peak.stretches.front().begin(), hot_.peak.stretches.back().end());
    if (static_cast<double>(covered.size()) < (hot_.peak.share + 0.2) * static_cast<double>(traffic_.size()))
      set_period(covered);
  }

  const HotPeak& hot_;
  const RowKey& key_;
  const Traffic& traffic_;
  std::vector<Contents> contents_;
  Hotspot hotspot_;
};

}  // namespace

Hotspot explain(const HotPeak& hot) { return Explainer(hot).explain(); }

}  // namespace hbplan
