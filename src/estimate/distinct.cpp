#include "estimate/distinct.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace hbplan {

DistinctValues::DistinctValues(std::span<const uint64_t> fingerprints, double periods) {
  constexpr double kVisitsInPeriod = 32;
  const double visit_length = static_cast<double>(fingerprints.size()) / periods / kVisitsInPeriod;
  tsl::robin_map<uint64_t, uint32_t> numbers(fingerprints.size());
  numbers_.reserve(fingerprints.size());
  for (uint32_t place = 0; place < fingerprints.size(); ++place) {
    const auto [entry, is_new] = numbers.try_emplace(fingerprints[place], values_.size());
    if (is_new) values_.push_back({.first = place});
    Value& value = values_[numbers_.emplace_back(entry->second)];
    ++value.writes;
    value.last = place;
    if (!is_new && place - value.last_visit <= visit_length) continue;
    ++value.visits;
    value.last_visit = place;
  }
  std::array<double, 4> arrivals{};
  const auto writes = static_cast<double>(fingerprints.size());
  for (const Value& value : values_) {
    ++arrivals[arrivals.size() * value.first / fingerprints.size()];
    fellows_ += value.writes * (value.writes - 1.0) / writes;
    singles_ += value.writes == 1 ? 1 : 0;
    if (value.visits <= 3) ++(value.visits == 1 ? once_ : value.visits == 2 ? twice_ : thrice_);
  }
  // Where writes pick among lasting values, new ones come about as fast as there are values met only once.
  late_arrivals_ = 4 * arrivals[3];
  turns_over_ =
      periods == 1 && arrivals[3] >= std::max(10.0, 0.8 * arrivals[1]) && late_arrivals_ > 1.3 * once_;
}

bool DistinctValues::stands_out(const Value& value) const {
  const double others = value.writes - 1;
  if (others <= fellows_) return false;
  return others * std::log(others / fellows_) - others + fellows_ > std::log(count());
}

bool DistinctValues::seldom_repeat() const { return count() - once_ < 0.01 * count(); }

// The values met once tell how fast new ones are coming (Good and Turing), and those met twice how fast that
// slows. Those met three times tell a fixed set of equally busy values, which soon runs out, from a long
// tail, which goes on: new values then come at a rate of once * (1 + tail * t) ^ (-slowing / tail).
double DistinctValues::count_at(double times, Outlook outlook) const {
  const bool may_run_out = outlook == Outlook::least && twice_ >= 3;
  if (seldom_repeat() && !may_run_out) return count() * times;
  if (turns_over_ && times > 1) return count() + late_arrivals_ * (times - 1);
  if (times <= 1) return count() * std::pow(times, once_ / count());
  if (once_ == 0) return count();
  const double side = outlook == Outlook::least ? 1 : outlook == Outlook::most ? -1 : 0;
  const double slowing = 2 * std::max(twice_ + side * 3 * std::sqrt(twice_), 1.0) / once_;
  const double doubt = 3 * 2 * std::sqrt(thrice_ + 1) / std::max(twice_, 1.0);
  const double fitted = 3 * thrice_ / std::max(twice_, 1.0) - slowing;
  const double shift = outlook == Outlook::least ? -doubt : outlook == Outlook::most ? doubt + 0.1 : 0;
  const double tail = std::clamp(fitted + shift, 1e-9, 1.0);
  const double power = std::abs(1 - slowing / tail) < 1e-9 ? 1e-9 : 1 - slowing / tail;
  return count() + once_ * std::expm1(power * std::log1p(tail * (times - 1))) / (power * tail);
}

}  // namespace hbplan
