#include "workload/field_motion.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/units.h"
#include "workload/field_dates.h"

namespace hbplan {
namespace {

// How much of the last third lies to one side of all of the first half. It is 0 where the values set new
// records too seldom to rule out chance.
double share_beyond(const FieldProbes& probes) {
  constexpr size_t kLeastRecords = 6;
  const auto by_value = [&](uint32_t a, uint32_t b) { return probes.less(a, b); };
  const std::span late = std::span(probes.records).last((probes.records.size() + 2) / 3);
  const auto [least, most] =
      std::ranges::minmax(std::span(probes.records).first(probes.records.size() / 2), by_value);
  const auto above =
      std::ranges::count_if(late, [&, edge = most](uint32_t r) { return probes.less(edge, r); });
  const auto below =
      std::ranges::count_if(late, [&, edge = least](uint32_t r) { return probes.less(r, edge); });
  size_t records_set = 0;
  uint32_t best = probes.records[0];
  for (const uint32_t record : probes.records) {
    if (above >= below ? !probes.less(best, record) : !probes.less(record, best)) continue;
    best = record;
    ++records_set;
  }
  if (records_set < kLeastRecords) return 0;
  return static_cast<double>(std::max(above, below)) / static_cast<double>(late.size());
}

// Several counters, each behind a prefix of its own, put their later values in a few gaps between the earlier
// ones. They are a few places that move, not one. Both lists are in order.
bool crowd_into_gaps(const FieldProbes& probes, std::span<const uint32_t> earlier,
                     std::span<const uint32_t> later) {
  size_t inside = 0, gaps = 0, last_gap = 0;
  for (const uint32_t record : later) {
    const size_t gap =
        std::ranges::lower_bound(earlier, record, [&](uint32_t a, uint32_t b) { return probes.less(a, b); }) -
        earlier.begin();
    if (gap == 0 || gap == earlier.size()) continue;
    ++inside;
    gaps += std::exchange(last_gap, gap) != gap ? 1 : 0;
  }
  return 4 * inside >= later.size() && 20 * gaps < inside;
}

// Writes that go to recent ids, such as comments on posts, lag behind the newest. The whole range of them
// still moves: the middle and the last third each have clearly fewer of what were the first's lowest
// values.
bool leaves_old_values(const FieldProbes& probes) {
  constexpr double kPart = 0.25, kDeviations = 4.5;
  const auto by_value = [&](uint32_t a, uint32_t b) { return probes.less(a, b); };
  // A value counts once, however many records it has.
  std::array<std::vector<uint32_t>, 3> thirds;
  for (size_t i = 0; i < thirds.size(); ++i) {
    const auto some =
        std::span(probes.records).subspan(i * (probes.records.size() / 3), probes.records.size() / 3);
    thirds[i].assign(some.begin(), some.end());
    std::ranges::sort(thirds[i], by_value);
    thirds[i].erase(std::ranges::unique(thirds[i], {}, [&](uint32_t r) { return probes.text(r); }).begin(),
                    thirds[i].end());
    if (thirds[i].size() < 20) return false;
  }
  if (crowd_into_gaps(probes, thirds[0], thirds[2])) return false;
  // How much more of a later third than of an earlier one lies below that part of the earlier one's values.
  const auto shift = [&](size_t earlier, size_t later, double part) {
    const uint32_t mark =
        thirds[earlier][static_cast<size_t>(part * static_cast<double>(thirds[earlier].size()))];
    const auto below = std::ranges::lower_bound(thirds[later], mark, by_value) - thirds[later].begin();
    return static_cast<double>(below) / static_cast<double>(thirds[later].size()) - part;
  };
  const double margin =
      kDeviations *
      std::sqrt(2 * kPart * (1 - kPart) / static_cast<double>(std::min(thirds[0].size(), thirds[2].size())));
  const double low = shift(0, 2, kPart), high = shift(0, 2, 1 - kPart), whole = shift(0, 2, 0.5);
  // A job that runs once shifts one third only.
  const bool is_steady = std::min(shift(0, 1, 0.5) / whole, shift(1, 2, 0.5) / whole) > 0.3;
  return low * high > 0 && std::min(std::abs(low), std::abs(high)) > margin && is_steady;
}

// Old ids are still written as well as new ones.
bool reaches_far_back(const FieldProbes& probes) {
  std::vector<double> numbers;
  for (const uint32_t record : probes.records) numbers.push_back(probes.number(record));
  std::ranges::sort(numbers);
  return numbers[numbers.size() / 4] < numbers.back() / 2 && probes.changes() > probes.records.size() / 2;
}

// Only then does the sample's order come from its clock, and not from how the file was written.
bool has_many_instants(const FieldProbes& probes) {
  size_t instants = 0;
  for (size_t i = 1; i < probes.records.size() && !probes.arrivals.empty(); ++i)
    instants += probes.arrivals[probes.records[i]] != probes.arrivals[probes.records[i - 1]] ? 1 : 0;
  return instants >= 10;
}

// A value such as the hour of the day changes only as the clock strikes, whatever it looks like.
int64_t period_by_clock(const FieldProbes& probes) {
  constexpr double kRisk = 1e-6;
  if (probes.arrivals.empty()) return 0;
  for (const int64_t period : {kDayMs, kHourMs, kMinuteMs}) {
    double steps = 0, strikes = 0, changes = 0;
    bool follows = true;
    for (size_t i = 1; i < probes.records.size() && follows; ++i) {
      const int64_t before = probes.arrivals[probes.records[i - 1]], now = probes.arrivals[probes.records[i]];
      const bool strikes_now = floor_divide(now, period) != floor_divide(before, period);
      follows = strikes_now || !probes.changes_at(i);
      steps += now != before ? 1 : 0;
      strikes += strikes_now ? 1 : 0;
      changes += probes.changes_at(i) ? 1 : 0;
    }
    if (follows && changes > 0 && std::pow(strikes / steps, changes) < kRisk) return period;
  }
  return 0;
}

Motion measure_motion(const FieldProbes& probes) {
  constexpr double kFew = 0.1, kMost = 0.8;
  const Field& field = probes.field;
  if (probes.records.size() < 2) return motion_of(field);
  const double beyond = share_beyond(probes);
  const bool moves = beyond >= kMost || (beyond > 0 && leaves_old_values(probes));
  const bool stays = beyond < kFew && has_many_instants(probes);
  if (field.type == FieldType::time) {
    const bool is_other_time = stays && !is_time_of_arrival(probes);
    if (!probes.is_arrival && (!field.rises() || is_other_time) && !moves) return {};
    return {true, roundness_ms(probes)};
  }
  if (const std::optional<int64_t> period = period_as_date(probes, beyond >= kMost)) return {true, *period};
  const bool is_disproved = stays && reaches_far_back(probes);
  return {moves || (field.rises() && !is_disproved), period_by_clock(probes)};
}

}  // namespace

Motion motion_of(const Field& field) { return {field.rises()}; }

std::vector<Motion> motions_of(const Table& table, const Records& records, std::span<const uint32_t> order) {
  std::vector<Motion> motions;
  for (FieldId id = 0; id < table.fields.size(); ++id) {
    const auto names_cells = [&](const Family& family) { return family.qualifier == id; };
    const bool matters = table.row_key.reads(id) || std::ranges::any_of(table.families, names_cells);
    motions.push_back(matters && !records.columns[id].text.empty()
                          ? measure_motion(FieldProbes(table, id, records, order))
                          : motion_of(table.fields[id]));
  }
  return motions;
}

Motion motion_of(const KeyPart& part, std::span<const Motion> fields) {
  const std::vector<FieldId> inputs = part.inputs();
  if (inputs.empty()) return {};
  const FieldPart* value = part.value();
  if (value == nullptr) {
    const auto period_of = [&](FieldId id) { return fields[id].period_ms; };
    return {false, period_of(std::ranges::min(inputs, {}, period_of))};
  }
  Motion motion = fields[value->field];
  if (motion.moves_on && value->resolution_ms() >= kMinuteMs)
    motion.period_ms = std::max(motion.period_ms, value->resolution_ms());
  // With no year, as in the hour of the day, the same values come round again.
  const auto is_year = [](const TimePattern::Token& token) { return token.letter == 'y'; };
  const bool comes_round = value->format && std::ranges::none_of(value->format->tokens(), is_year);
  if (comes_round || (value->reverse && motion.period_ms == 0)) motion.moves_on = false;
  return motion;
}

}  // namespace hbplan
