#include "spread/peak.h"

#include <algorithm>

#include "base/random.h"
#include "base/units.h"
#include "workload/field_dates.h"

namespace hbplan {
namespace {

constexpr size_t kShortestStretch = 16;
constexpr size_t kMostStretches = 80;
// A client that works through a list of keys every few seconds harms no server. A stretch matters if it is
// long in time, or fairly long and has many records.
constexpr double kLongMs = 5 * kMinuteMs, kFairlyLongMs = kMinuteMs, kManyRecords = 1000;

// When each request arrived. Those that share a coarse time, such as a date, are spread over it in their
// order.
class Clock {
 public:
  explicit Clock(const Traffic& traffic) : requests_(traffic.requests) {
    for (size_t i = 0; i < requests_.size() && tick_ > 0; ++i)
      tick_ = std::min(tick_, roundness_ms(requests_[i].time));
  }

  // Without its longest pause, which may be a night, or the wait for the next batch.
  [[nodiscard]] double duration(Peak::Stretch stretch) const {
    double pause = 0;
    for (size_t i = 1; i < stretch.size(); ++i)
      pause =
          std::max(pause, static_cast<double>(stretch[i].time) - static_cast<double>(stretch[i - 1].time));
    return time_of(stretch.back()) - time_of(stretch.front()) -
           std::max(0.0, pause - static_cast<double>(tick_));
  }

  // Records that share an hour may well have come in one batch, so a part of that hour is not long.
  [[nodiscard]] double long_ms() const {
    return std::clamp<double>(static_cast<double>(tick_), kLongMs, kHourMs);
  }

 private:
  [[nodiscard]] double time_of(const Request& request) const {
    const auto same = std::ranges::equal_range(requests_, request.time, {}, &Request::time);
    return static_cast<double>(request.time) +
           static_cast<double>(tick_ * (&request - &same.front())) / static_cast<double>(same.size());
  }

  std::span<const Request> requests_;
  int64_t tick_ = kDayMs;
};

class PeakFinder {
 public:
  PeakFinder(const Traffic& traffic, SkewMeter& meter, const SkewLimits& limits)
      : traffic_(traffic), all_(traffic.requests), meter_(meter), limits_(limits), clock_(traffic) {}

  Peak find() {
    const Reading whole = read(all_);
    const double steady = whole.shown() > 1 ? std::min(whole.shown(), meter_.as_seen(all_)) : 1;
    peak_ = {steady, steady, whole.likely, {all_}};
    for (const size_t parts : {3, 10}) slide(all_.size() / parts);
    for (size_t size = all_.size() / 40; size >= kShortestStretch; size = size * 2 / 5) tile(size);
    return std::move(peak_);
  }

 private:
  struct Measured {
    Peak::Stretch stretch;
    double skew;
  };

  [[nodiscard]] bool matters(Peak::Stretch stretch) const {
    const bool has_many = static_cast<double>(stretch.size()) * traffic_.stands_for >= kManyRecords ||
                          stretch.size() >= all_.size() / 10;
    if (!traffic_.has_time || stretch.size() == all_.size()) return has_many;
    return clock_.duration(stretch) >= (has_many ? kFairlyLongMs : clock_.long_ms());
  }

  // A short burst would make a long stretch look hot throughout, so it counts only in those about its length.
  Reading read(Peak::Stretch stretch) {
    return meter_.measure(stretch, {!matters(stretch), 0.8 * static_cast<double>(stretch.size())});
  }

  // Any one of these stretches holds a tenth.
  void slide(size_t size) {
    if (size < kShortestStretch) return;
    std::vector<Measured> measured;
    const size_t steps = 3 * (all_.size() - size) / size;
    for (size_t step = 0; step <= steps; ++step) {
      const Peak::Stretch stretch = all_.subspan(step * (all_.size() - size) / steps, size);
      const Reading reading = read(stretch);
      peak_.suspected = std::max(peak_.suspected, reading.likely);
      measured.push_back({stretch, reading.shown()});
    }
    consider(measured, 0);
  }

  // More than a tenth of these must be hot. Where they are very many, some stand for all.
  void tile(size_t size) {
    const size_t count = std::min(all_.size() / size, kMostStretches), step = all_.size() / count;
    Random random(size);  // Even steps could keep time with a daily cycle.
    std::vector<Measured> measured;
    std::vector<double> likely;
    for (size_t i = 0; i < count; ++i) {
      const Peak::Stretch stretch = all_.subspan(i * step + random.below(step - size + 1), size);
      const Reading reading = read(stretch);
      measured.push_back({stretch, reading.shown()});
      likely.push_back(reading.likely);
    }
    // Short stretches vary more, so it takes more of them to raise a doubt.
    std::ranges::sort(likely, std::greater());
    peak_.suspected = std::max(peak_.suspected, likely[count / 5]);
    consider(measured, count / 10);
  }

  void consider(const std::vector<Measured>& measured, size_t passed_over) {
    std::vector<double> skews;
    for (const Measured& each : measured) skews.push_back(each.skew);
    std::ranges::sort(skews, std::greater());
    const double skew = skews[passed_over];
    if (!is_clearly_worse(skew, peak_.skew, limits_)) return;
    peak_.skew = skew;
    peak_.stretches.clear();
    for (const Measured& each : measured) {
      if (each.skew >= std::min((1 + skew) / 2, 2 * limits_.error)) peak_.stretches.push_back(each.stretch);
    }
    peak_.share =
        std::max(0.1, static_cast<double>(peak_.stretches.size()) / static_cast<double>(skews.size()));
  }

  const Traffic& traffic_;
  Peak::Stretch all_;
  SkewMeter& meter_;
  const SkewLimits& limits_;
  Clock clock_;
  Peak peak_;
};

}  // namespace

bool is_clearly_worse(double skew, double other, const SkewLimits& limits) {
  constexpr double kClearly = 1.3;
  return skew > kClearly * other || limits.is_error(skew) > limits.is_error(other) ||
         limits.is_hot(skew) > limits.is_hot(other);
}

Peak find_peak(const Traffic& traffic, SkewMeter& meter, const SkewLimits& limits) {
  return PeakFinder(traffic, meter, limits).find();
}

}  // namespace hbplan
