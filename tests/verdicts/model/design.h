// Seeded table designs whose truth is known. Nothing in this folder uses hbplan's own keys, statistics or
// dice.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace model {

inline constexpr int64_t kMinute = 60'000, kHour = 60 * kMinute, kDay = 24 * kHour;
inline constexpr int64_t kStart = 1'772'323'200'000;  // 2026-03-01

class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  double unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
  int64_t below(int64_t bound) { return static_cast<int64_t>(engine_() % static_cast<uint64_t>(bound)); }
  double between(double low, double high) { return low + (high - low) * unit(); }
  // Each power of ten is as likely as any other.
  double scale(double low, double high) { return low * std::pow(high / low, unit()); }
  double exponential(double mean) { return -mean * std::log1p(-unit()); }
  // From 0, with a chance that falls as a power of the rank.
  int64_t long_tail(double values, double exponent) {
    const double power = 1 - exponent;
    return static_cast<int64_t>(std::pow(1 + unit() * (std::pow(values + 1, power) - 1), 1 / power)) - 1;
  }

 private:
  std::mt19937_64 engine_;
};

// The sample's columns are ts, id, group, day (of ts) and n (the record's number).
struct Record {
  int64_t time = 0;
  int64_t id = 0;     // Written as 12 digits.
  int64_t group = 0;  // Written as g and 4 digits.
  int64_t number = 0;
};
using Records = std::vector<Record>;

struct Key {
  std::string parts;  // In YAML. They are joined by `_`, and `n` comes last.
  std::function<std::string(const Record&)> bytes;
};

// The period that the sample comes from is 0, and the one after it 1.
struct Stretch {
  int64_t records;
  int64_t start, span;
  int period;
  Dice& dice;
  // For a population so large that no one visit counts: each record then has a visit of its own.
  bool is_boundless = false;
};

enum class Sampling {
  thinned,      // One record in many, at random.
  consecutive,  // The first records.
  fewer_users,  // All the records of a smaller population of the same kind.
};

struct Design {
  std::string kind;
  int servers = 8, regions = 8;
  int64_t sample_size = 0;
  int64_t span = kDay;
  std::function<Records(const Stretch&)> make;  // In any order.
  Key key;
  std::string splits;  // In YAML; empty to have `regions` planned.
  std::vector<Sampling> samplings{Sampling::thinned, Sampling::consecutive};
  bool has_time = true;
  int64_t time_step = 1;         // What the sample's times are rounded down to.
  bool is_listed_by_id = false;  // The file is sorted by id, and only then by time.
  std::string cause;             // Should it be hot: hot_value, moving_hotspot or hot_range.
};

// Each fills in a design whose cluster and sample size are set.
struct Kind {
  std::string name;
  void (*describe)(Design&, Dice&);
};
const std::vector<Kind>& kinds();

}  // namespace model
