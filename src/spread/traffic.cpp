#include "spread/traffic.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "base/units.h"

namespace hbplan {
namespace {

// A batch is what a client sends at once: this many records at most, together in time.
constexpr double kLargestBatch = 1500;
constexpr double kBatchMs = 2 * kSecondMs;
// A session has fewer records than this, is shorter than this, and has no pause as long as this.
constexpr double kLargestSession = 500;
constexpr double kLongestSessionMs = 2 * kHourMs;
constexpr double kLongestPauseMs = 30 * kMinuteMs;
// Values that take turns, each for this long, are loaded one after another or are busy in turn.
constexpr double kShortestTurnMs = 5 * kMinuteMs;
// A value that is seen over this much of the sample is there throughout.
constexpr double kThroughout = 0.6;
// A burst over less of it than this is too short to be a hotspot.
constexpr double kLongBurst = 0.07;

// The places of some requests, in order.
using Places = std::span<const uint32_t>;

template <typename Number>
Number nth_share(std::vector<Number>& numbers, double share) {
  const auto nth = numbers.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(numbers.size() - 1));
  std::nth_element(numbers.begin(), nth, numbers.end());
  return *nth;
}

// Sorts `places` by value, keeping their order otherwise, and gives those of each value.
std::vector<Places> group_by_value(std::vector<uint32_t>& places, const KeyValues& values, size_t depth) {
  tsl::robin_map<uint64_t, uint32_t> numbers(places.size());
  std::vector<uint32_t> number_of, starts;
  number_of.reserve(places.size());
  for (const uint32_t place : places) {
    const auto [entry, is_new] = numbers.try_emplace(values.fingerprint(depth, place), starts.size());
    if (is_new) starts.push_back(0);
    ++starts[number_of.emplace_back(entry->second)];
  }
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), uint32_t{0});
  std::vector<uint32_t> sorted(places.size());
  for (size_t i = 0; i < places.size(); ++i) sorted[starts[number_of[i]]++] = places[i];
  places = std::move(sorted);
  std::vector<Places> groups;
  for (size_t i = 0, first = 0; i < starts.size(); first = starts[i++])
    groups.emplace_back(places.data() + first, starts[i] - first);
  return groups;
}

// Finds the draws among the values of one depth.
class DrawFinder {
 public:
  DrawFinder(Traffic& traffic, const KeyValues& values, size_t depth)
      : traffic_(traffic), values_(values), depth_(depth), all_(static_cast<double>(traffic.size())) {}

  // Returns the places, in order, that are left for the next depth.
  std::vector<uint32_t> run(std::vector<uint32_t> places) {
    const std::vector<Places> groups = group_by_value(places, values_, depth_);
    const double ordinary = std::max(most_of_one_user(groups), most_of_one_session(groups));
    std::vector<size_t> ends;
    for (const Places group : groups) {
      if (static_cast<double>(group.size()) <= ordinary) {
        visits_.push_back(group);
      } else {
        cut_into_visits(group);
      }
      ends.push_back(visits_.size());
    }
    survey_visits();
    for (size_t i = 0, first = 0; i < groups.size(); first = ends[i++]) {
      if (static_cast<double>(groups[i].size()) <= ordinary) {
        add_draw(groups[i], {.value = groups[i][0]});
      } else {
        add_value(groups[i], std::span(visits_).subspan(first, ends[i] - first));
      }
    }
    std::ranges::sort(deeper_);
    return std::move(deeper_);
  }

 private:
  [[nodiscard]] double time_between(uint32_t from, uint32_t to) const {
    const auto time = [&](uint32_t place) { return static_cast<double>(traffic_.requests[place].time); };
    return traffic_.has_time ? time(to) - time(from) : 0;
  }
  [[nodiscard]] double duration(Places some) const { return time_between(some.front(), some.back()); }
  static double extent(Places some) { return some.back() - some.front() + 1; }
  static double density(Places some) { return static_cast<double>(some.size()) / extent(some); }
  [[nodiscard]] double records(Places some) const {
    return static_cast<double>(some.size()) * traffic_.stands_for;
  }
  [[nodiscard]] bool is_long_lived(Places some) const {
    return extent(some) >= kThroughout * all_ || duration(some) >= kLongestSessionMs;
  }

  // A sample may hold all the records of a few of the many users that the spec declares. Each of those is
  // then one draw, unless it has more records than this. Otherwise that is true only of a single record.
  [[nodiscard]] double most_of_one_user(const std::vector<Places>& groups) const {
    constexpr double kFewUsers = 5, kUnusual = 20;
    if (depth_ > 0 || values_.declared < kFewUsers * static_cast<double>(groups.size())) return 1;
    std::vector<double> sizes;
    for (const Places group : groups) sizes.push_back(static_cast<double>(group.size()));
    // A choice of records, not of users, would have met many of them only once.
    return nth_share(sizes, 0.2) > 1 ? kUnusual * nth_share(sizes, 0.5) : 1;
  }

  // A sample of a few minutes is shorter than many sessions, which then seem to last throughout. Where
  // shorter ones are common, a value not much larger than those is taken for one.
  [[nodiscard]] double most_of_one_session(const std::vector<Places>& groups) const {
    constexpr size_t kSmallest = 8, kSeveral = 10;
    if (!traffic_.has_time || time_between(0, traffic_.size() - 1) >= kLongestSessionMs) return 1;
    std::vector<double> sizes;
    for (const Places group : groups) {
      if (group.size() >= kSmallest && !is_long_lived(group) && !is_batch(group))
        sizes.push_back(static_cast<double>(group.size()));
    }
    if (sizes.size() < kSeveral || std::reduce(sizes.begin(), sizes.end()) < 0.05 * all_) return 1;
    std::ranges::sort(sizes, std::greater());
    return std::min(4 * sizes[kSeveral / 2], kLargestSession / traffic_.stands_for);
  }

  [[nodiscard]] bool are_in_one_batch(uint32_t place, uint32_t next) const {
    return next == place + 1 && time_between(place, next) <= kBatchMs;
  }

  template <typename Continues>
  static void cut(Places places, std::vector<Places>& pieces, const Continues& continues) {
    for (size_t first = 0, end = 1; first < places.size(); ++end) {
      if (end < places.size() && continues(places[end - 1], places[end])) continue;
      pieces.push_back(places.subspan(first, end - first));
      first = end;
    }
  }

  // Records that come in clumps are cut at the pauses. Those that come evenly are each a visit.
  void cut_into_visits(Places group) {
    if (!is_long_lived(group)) return visits_.push_back(group);
    gaps_.clear();
    for (size_t i = 1; i < group.size(); ++i) gaps_.push_back(group[i] - group[i - 1]);
    const double even_gap = all_ / static_cast<double>(group.size());
    constexpr double kClumped = 0.3;  // Records that arrive at random have a median gap of 0.69.
    if (nth_share(gaps_, 0.5) > kClumped * even_gap)
      return cut(group, visits_, [&](uint32_t a, uint32_t b) { return are_in_one_batch(a, b); });
    gaps_.clear();
    for (size_t i = 1; i < group.size(); ++i) gaps_.push_back(time_between(group[i - 1], group[i]));
    const double pause = std::max(kLongestPauseMs, 10 * nth_share(gaps_, 0.5));
    cut(group, visits_,
        [&](uint32_t a, uint32_t b) { return b - a <= even_gap && time_between(a, b) <= pause; });
  }

  [[nodiscard]] bool is_turn(Places visit) const {
    return visit.size() >= 8 && duration(visit) >= kShortestTurnMs;
  }

  void survey_visits() {
    std::vector<double> sizes;
    std::vector<Places> turns;
    for (const Places visit : visits_) {
      sizes.push_back(static_cast<double>(visit.size()));
      if (is_turn(visit) && extent(visit) < kThroughout * all_) turns.push_back(visit);
    }
    const double large = nth_share(sizes, 0.98);
    unusual_size_ = std::max(10.0, 8 * large);
    has_sessions_ = large >= 6;
    takes_turns_ = follow_one_another(std::move(turns));
  }

  // Sessions that start at random cannot fill half of the time without overlapping.
  [[nodiscard]] bool follow_one_another(std::vector<Places> turns) const {
    std::ranges::sort(turns, {}, [](Places turn) { return turn.front(); });
    double filled = 0, overlapped = 0;
    uint32_t end = 0;
    for (const Places turn : turns) {
      filled += duration(turn);
      if (turn.front() < end) overlapped += time_between(turn.front(), std::min(end, turn.back()));
      end = std::max(end, turn.back());
    }
    return turns.size() >= 5 && filled > time_between(0, traffic_.size() - 1) / 2 &&
           overlapped < 0.03 * filled;
  }

  [[nodiscard]] bool is_batch(Places visit) const {
    if (records(visit) > kLargestBatch) return false;
    if (!traffic_.has_time) return density(visit) >= 0.95;
    return duration(visit) <= kBatchMs || (density(visit) >= 0.3 && duration(visit) <= 2 * kMinuteMs);
  }

  [[nodiscard]] bool is_unusual(Places visit) const {
    return static_cast<double>(visit.size()) >= unusual_size_ && !is_batch(visit);
  }

  [[nodiscard]] bool is_burst(Places visit) const {
    if (visit.size() < 8 || is_batch(visit)) return false;
    // Among sessions, some are unusually large by chance.
    const bool stands_out = is_unusual(visit) && (!has_sessions_ || duration(visit) >= kLongestSessionMs / 2);
    return records(visit) >= kLargestSession || stands_out ||
           (visit.size() >= 20 && duration(visit) >= kLongestSessionMs) || (takes_turns_ && is_turn(visit));
  }

  [[nodiscard]] bool is_for_next_depth(Places some) const {
    const auto region_of = [&](uint32_t place) { return traffic_.requests[place].region; };
    return depth_ + 1 < values_.depths &&
           std::ranges::any_of(some, [&](uint32_t place) { return region_of(place) != region_of(some[0]); });
  }

  void add_draw(Places places, Draw draw) {
    for (const uint32_t place : places) traffic_.requests[place].draw = traffic_.draws.size();
    draw.depth = static_cast<uint8_t>(depth_);
    draw.is_piece = depth_ > 0 && places.size() == 1 && draw.presence == Presence::passing;
    traffic_.draws.push_back(draw);
  }

  // A draw for each batch, or for each record of a run that is too long to be one.
  void add_each(Places visit, Draw draw) {
    runs_.clear();
    cut(visit, runs_, [&](uint32_t a, uint32_t b) { return are_in_one_batch(a, b); });
    for (const Places run : runs_) {
      // A burst that nothing interrupts is one run.
      if (is_batch(run) && run.size() < visit.size()) {
        add_draw(run, draw);
        continue;
      }
      for (const uint32_t& place : run) add_draw({&place, 1}, draw);
    }
  }

  void add_value(Places group, std::span<const Places> visits) {
    const auto is_throughout = [&](Places visit) {
      return extent(visit) >= kThroughout * all_ && visit.size() >= 8 && !is_batch(visit);
    };
    const bool lasts = visits.size() >= 4 || std::ranges::any_of(visits, is_throughout);
    const bool counts = lasts || std::ranges::any_of(visits, [&](Places visit) { return is_burst(visit); });
    if (counts && is_for_next_depth(group)) {
      deeper_.insert(deeper_.end(), group.begin(), group.end());
      return;
    }
    const Draw draw{.presence = lasts ? Presence::lasting : Presence::passing, .value = group[0]};
    for (const Places visit : visits) {
      if (is_throughout(visit)) {
        add_each(visit, draw);
      } else if (is_burst(visit)) {
        add_each(
            visit,
            {.presence = Presence::burst, .value = group[0], .extent = static_cast<uint32_t>(extent(visit))});
      } else {
        traffic_.has_doubtful_burst |= is_unusual(visit) && extent(visit) >= kLongBurst * all_;
        add_draw(visit, draw);
      }
    }
  }

  Traffic& traffic_;
  const KeyValues& values_;
  size_t depth_;
  double all_;
  std::vector<Places> visits_;
  double unusual_size_ = 0;
  bool has_sessions_ = false;
  bool takes_turns_ = false;
  std::vector<uint32_t> deeper_;
  std::vector<double> gaps_;
  std::vector<Places> runs_;
};

}  // namespace

void find_draws(Traffic& traffic, const KeyValues& values) {
  std::vector<uint32_t> places(traffic.size());
  std::iota(places.begin(), places.end(), 0);
  traffic.draws.clear();
  for (size_t depth = 0; depth < values.depths && !places.empty(); ++depth)
    places = DrawFinder(traffic, values, depth).run(std::move(places));
  // With no values to go by, each request is a draw.
  for (const uint32_t place : places) {
    traffic.requests[place].draw = traffic.draws.size();
    traffic.draws.push_back({.value = place});
  }
}

}  // namespace hbplan
