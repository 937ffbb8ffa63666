#include "spread/workers.h"

#include <numeric>
#include <span>

#include "base/units.h"

namespace hbplan {

std::optional<double> count_workers(const Traffic& traffic) {
  constexpr size_t kLongVisit = 50;
  constexpr double kLongVisitMs = 10 * kMinuteMs;
  struct Visit {
    size_t first = 0, last = 0, requests = 0;
  };
  std::vector<Visit> visits(traffic.draws.size());
  for (size_t place = 0; place < traffic.size(); ++place) {
    Visit& visit = visits[traffic.requests[place].draw];
    if (visit.requests++ == 0) visit.first = place;
    visit.last = place;
  }
  const auto time_at = [&](size_t place) { return static_cast<double>(traffic.requests[place].time); };
  size_t in_long_visits = 0;
  std::vector<int> under_way(traffic.size());
  for (const Visit& visit : visits) {
    if (visit.requests >= kLongVisit && time_at(visit.last) - time_at(visit.first) >= kLongVisitMs)
      in_long_visits += visit.requests;
    ++under_way[visit.first];
    --under_way[visit.last];
  }
  if (!traffic.has_time || 2 * in_long_visits < traffic.size()) return std::nullopt;

  std::inclusive_scan(under_way.begin(), under_way.end(), under_way.begin());
  // Near its ends, the sample has not yet met every visit.
  const std::span middle = std::span(under_way).subspan(traffic.size() / 10, traffic.size() * 8 / 10);
  double mean = 0, mean_square = 0;
  for (const double count : middle) {
    mean += count / static_cast<double>(middle.size());
    mean_square += count * count / static_cast<double>(middle.size());
  }
  // The number of sessions has a variance of about its mean. A worker starts its next job as it ends the
  // last.
  return mean_square - mean * mean < mean / 4 ? std::optional(mean) : std::nullopt;
}

}  // namespace hbplan
