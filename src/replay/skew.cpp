#include "replay/skew.h"

#include <algorithm>
#include <cmath>

namespace hbplan {
namespace {

// One user's session is about this many records, so a short window holds fewer independent draws than
// records.
constexpr double kSessionRecords = 16;
constexpr double kLeastDraws = 4;
// The Chernoff bound below is loose, so the real risk is about 5%.
constexpr double kWindowRisk = 0.5;
constexpr size_t kLeastWindows = 3;

struct Window {
  size_t first, end;  // Ticks.
  Timeline::Tick sum{};
  double skew = 0;

  [[nodiscard]] double size() const {
    return std::min(static_cast<double>(sum.bursts), static_cast<double>(sum.writes) / kSessionRecords);
  }
  // The number of independent records that would vary as much as these bursts do.
  [[nodiscard]] double draws() const {
    const auto writes = static_cast<double>(sum.writes);
    return std::min(writes * writes / sum.burst_squares, writes / kSessionRecords);
  }
};

// Consecutive windows of at least `size`; what is left over joins the last.
std::vector<Window> cut_windows(const Timeline& timeline, double size) {
  std::vector<Window> windows;
  const auto add = [&](size_t tick) {
    const Timeline::Tick& more = timeline.ticks()[tick];
    Window& window = windows.back();
    window.end = tick + 1;
    window.sum.writes += more.writes;
    window.sum.bursts += more.bursts;
    window.sum.burst_squares += more.burst_squares;
  };
  for (size_t tick = 0; tick < timeline.ticks().size(); ++tick) {
    if (windows.empty() || windows.back().size() >= size) windows.push_back({tick, tick});
    add(tick);
  }
  if (windows.size() > 1 && windows.back().size() < size) {
    const Window rest = windows.back();
    windows.pop_back();
    for (size_t tick = rest.first; tick < rest.end; ++tick) add(tick);
  }
  return windows;
}

void sum_writes(const Timeline& timeline, const Window& window, std::vector<int64_t>& writes) {
  writes.assign(timeline.regions(), 0);
  for (size_t tick = window.first; tick < window.end; ++tick) {
    const std::span<const uint32_t> more = timeline.writes_in(tick);
    std::transform(more.begin(), more.end(), writes.begin(), writes.begin(), std::plus());
  }
}

template <typename Value>
auto median_of(const std::vector<Window>& windows, const Value& value) {
  std::vector<decltype(value(windows[0]))> values;
  for (const Window& window : windows) values.push_back(value(window));
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

// The skew that `draws` independent records, thrown evenly at the regions, exceed with a chance below `risk`.
double skew_by_chance(double draws, size_t regions, double risk) {
  // Chernoff: a region gets a share q or more with a chance below exp(-draws * KL(q, 1 / regions)).
  const double even = 1 / static_cast<double>(regions),
               needed = std::log(static_cast<double>(regions) / risk) / draws;
  double low = even, high = 1;
  for (int step = 0; step < 40 && regions > 1; ++step) {
    const double q = (low + high) / 2;
    (q * std::log(q / even) + (1 - q) * std::log((1 - q) / (1 - even)) < needed ? low : high) = q;
  }
  return high / even;
}

Skew judge_windows(const Timeline& timeline, std::vector<Window> windows, double limit) {
  Skew skew{.windows = windows.size()};
  const size_t regions = timeline.regions();
  for (Window& window : windows) {
    sum_writes(timeline, window, skew.writes);
    window.skew = static_cast<double>(*std::max_element(skew.writes.begin(), skew.writes.end()) *
                                      static_cast<int64_t>(regions)) /
                  static_cast<double>(window.sum.writes);
    skew.worst_window = std::max(skew.worst_window, window.skew);
  }
  skew.typical_window = median_of(windows, [](const Window& w) { return w.skew; });
  skew.window_writes = median_of(windows, [](const Window& w) { return w.sum.writes; });
  skew.chance =
      skew_by_chance(median_of(windows, [](const Window& w) { return w.draws(); }), regions, kWindowRisk);
  skew.is_hot = windows.size() >= kLeastWindows && skew.typical_window > std::max(limit, skew.chance);
  if (timeline.has_time()) {
    skew.window_ms = median_of(windows, [&](const Window& w) {
      const int64_t next = w.end < timeline.ticks().size() ? timeline.ticks()[w.end].number
                                                           : timeline.ticks().back().number + 1;
      const double ticks = static_cast<double>(next) - static_cast<double>(timeline.ticks()[w.first].number);
      return static_cast<int64_t>(std::min(ticks * static_cast<double>(timeline.tick_length()), 1e18));
    });
  }
  return skew;
}

}  // namespace

Skew measure_skew(const Timeline& timeline, double limit) {
  const std::vector<Window> run = cut_windows(timeline, INFINITY);
  const Skew whole = judge_windows(timeline, run, limit);

  std::vector<Skew> scales;  // From the shortest windows up.
  double hottest = 0;
  for (int doubling = 0; std::ldexp(kLeastDraws * kLeastWindows, doubling) <= run[0].size(); ++doubling) {
    std::vector<Window> windows = cut_windows(timeline, std::ldexp(kLeastDraws, doubling));
    if (!scales.empty() && scales.back().windows == windows.size()) continue;
    scales.push_back(judge_windows(timeline, std::move(windows), limit));
    if (scales.back().is_hot) hottest = std::max(hottest, scales.back().typical_window);
  }
  scales.push_back(whole);

  const auto shows_hotspot = [&](const Skew& scale) {
    return scale.is_hot && scale.typical_window >= 0.9 * hottest;
  };
  const auto is_clear = [&](const Skew& scale) { return scale.chance <= limit; };
  Skew skew = hottest > 0 ? *std::find_if(scales.rbegin(), scales.rend(), shows_hotspot)
                          : *std::find_if(scales.begin(), scales.end() - 1, is_clear);
  skew.total = whole.typical_window;
  skew.writes = whole.writes;
  return skew;
}

}  // namespace hbplan
