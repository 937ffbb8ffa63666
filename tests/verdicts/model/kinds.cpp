// The kinds of workload. Each draws its own sizes, so that most kinds are sometimes hot and sometimes sound.
#include <algorithm>

#include "verdicts/model/keys.h"

namespace model {
namespace {

constexpr int64_t kIds = 1'000'000'000'000;
constexpr const char *kValue = "hot_value", *kMoving = "moving_hotspot", *kRange = "hot_range";

// An id that says nothing of its rank.
int64_t scrambled(int64_t rank) {
  const uint64_t mixed = (static_cast<uint64_t>(rank) + 1) * 0x9E3779B97F4A7C15;
  return static_cast<int64_t>((mixed ^ mixed >> 29) * 0xD6E8FEB86659FD93 % kIds);
}

// Records at an even rate. `fill` gets how far through all periods each is: 0 to 1 for the sample's.
template <typename Fill>
auto steadily(Fill fill) {
  return [fill](const Stretch& stretch) {
    Records records(stretch.records);
    for (int64_t i = 0; i < stretch.records; ++i) {
      const double part =
          (static_cast<double>(i) + stretch.dice.unit()) / static_cast<double>(stretch.records);
      records[i] = {stretch.start + static_cast<int64_t>(part * static_cast<double>(stretch.span)),
                    stretch.dice.below(kIds)};
      fill(records[i], stretch.period + part, stretch.dice);
    }
    return records;
  };
}

auto anyone() {
  return steadily([](Record&, double, Dice&) {});
}

// Visits start at random. Each has one id, `size()` records, and a mean gap between them.
template <typename Size>
auto visits(Size size, double gap) {
  return [=](const Stretch& stretch) {
    Records records;
    while (std::ssize(records) < stretch.records) {
      const int64_t id = stretch.dice.below(kIds);
      auto time = static_cast<double>(stretch.dice.below(stretch.span));
      for (auto left = stretch.is_boundless ? 1 : static_cast<int64_t>(1 + size(stretch.dice)); left > 0;
           --left, time += stretch.dice.exponential(gap))
        records.push_back({stretch.start + static_cast<int64_t>(time) % stretch.span, id});
    }
    return records;
  };
}

auto sessions(Dice& dice) {
  const double mean = dice.scale(3, 40);
  return visits([mean](Dice& d) { return d.exponential(mean); }, dice.scale(2000, 30'000));
}

auto invoices(Dice& dice) {
  const double mean = dice.scale(5, 100);
  return visits([mean](Dice& d) { return std::min(d.exponential(mean), 900.0); }, 0);
}

auto long_tail(Dice& dice) {
  const double values = dice.scale(1e4, 1e7), exponent = dice.between(0.4, 1.4);
  return steadily([=](Record& r, double, Dice& d) { r.id = scrambled(d.long_tail(values, exponent)); });
}

auto counter() {
  return steadily([](Record& r, double at, Dice&) { r.id = 40'000'000 + static_cast<int64_t>(at * 1e9); });
}

// Some records, in a part of each period that holds `length` of them, have one id.
auto sale(Dice& dice, double length, double share) {
  const double from = dice.between(0, 1 - length);
  return steadily([=](Record& r, double at, Dice& d) {
    const double into = at - std::floor(at) - from;
    if (into >= 0 && into < length && d.unit() < share) r.id = scrambled(static_cast<int64_t>(at));
  });
}

void set(Design& design, decltype(Design::make) make, Key key, const char* cause) {
  design.make = std::move(make);
  design.key = std::move(key);
  design.cause = cause;
}

// What happens once in a period can be seen only in a sample of all of it.
void over_whole_period(Design& design) { design.samplings = {Sampling::thinned}; }

void in_clumps(Design& design) {
  design.span = 6 * kHour;
  design.samplings.push_back(Sampling::fewer_users);
}

Key by_id() { return hash_of_id() + id() + time(); }

}  // namespace

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> all{
      {"many users", [](Design& d, Dice&) { set(d, anyone(), by_id(), kValue); }},
      {"many users, no hash", [](Design& d, Dice&) { set(d, anyone(), id() + time(), kRange); }},
      {"long tail", [](Design& d, Dice& dice) { set(d, long_tail(dice), by_id(), kValue); }},
      {"long tail, no hash", [](Design& d, Dice& dice) { set(d, long_tail(dice), id() + time(), kValue); }},
      {"long tail, spread by record",
       [](Design& d, Dice& dice) { set(d, long_tail(dice), hash_of_number() + id(), kValue); }},
      {"one busy value",
       [](Design& d, Dice& dice) {
         const double share = dice.scale(0.002, 0.6);
         set(d, steadily([=](Record& r, double, Dice& e) { r.id = e.unit() < share ? 0 : r.id; }), by_id(),
             kValue);
       }},
      {"sessions",
       [](Design& d, Dice& dice) {
         set(d, sessions(dice), by_id(), kValue);
         in_clumps(d);
       }},
      {"sessions, no hash",
       [](Design& d, Dice& dice) {
         set(d, sessions(dice), id() + time(), kRange);
         in_clumps(d);
       }},
      {"sessions of very unequal length",
       [](Design& d, Dice& dice) {
         const auto size = [](Dice& e) { return std::min(3 * std::pow(1 - e.unit(), -1 / 1.5), 300.0); };
         set(d, visits(size, dice.scale(1000, 10'000)), by_id(), kValue);
         in_clumps(d);
       }},
      {"batches",
       [](Design& d, Dice& dice) {
         set(d, invoices(dice), by_id(), kValue);
         in_clumps(d);
         d.time_step = dice.unit() < 0.3 ? kMinute : 1;
         d.has_time = dice.unit() < 0.7;
       }},
      {"batches with rising numbers",
       [](Design& d, Dice& dice) {
         const auto make = [lines = invoices(dice)](const Stretch& stretch) {
           Records records = lines(stretch);
           for (Record& record : records) record.id = record.time - kStart;
           return records;
         };
         set(d, make, dice.unit() < 0.5 ? id() : hash_of_id() + id(), kMoving);
         in_clumps(d);
       }},
      {"fleet",
       [](Design& d, Dice& dice) {
         const auto devices = static_cast<int64_t>(std::max(1.0, d.servers * dice.scale(0.3, 300)));
         set(d, steadily([=](Record& r, double, Dice& e) { r.id = scrambled(e.below(devices)); }), by_id(),
             kValue);
       }},
      {"fleet that reports in turn",
       [](Design& d, Dice& dice) {
         const auto devices = static_cast<int64_t>(d.servers * dice.scale(1, 20));
         const auto make = [=](const Stretch& stretch) {
           Records records;
           for (int64_t i = 0; i < stretch.records; ++i)
             records.push_back(
                 {stretch.start + i / devices * (stretch.span / (stretch.records / devices + 1)),
                  1000 + i % devices});
           return records;
         };
         // Unhashed, a device with several regions would use them all but for the time that follows it.
         const bool is_hashed = dice.unit() < 0.5;
         set(d, make, is_hashed ? by_id() : id() + time(),
             !is_hashed && 2 * devices <= d.regions ? kMoving : kValue);
         d.span = kHour;
       }},
      {"flash sale",
       [](Design& d, Dice& dice) {
         set(d, sale(dice, dice.between(0.14, 0.5), dice.scale(0.02, 0.95)), by_id(), kValue);
         over_whole_period(d);
       }},
      {"short burst",
       [](Design& d, Dice& dice) {
         set(d, sale(dice, dice.between(0.005, 0.04), dice.between(0.2, 0.95)), by_id(), kValue);
         over_whole_period(d);
       }},
      {"time-ordered ids", [](Design& d, Dice&) { set(d, counter(), id(), kMoving); }},
      {"time-ordered ids, hashed or reversed",
       [](Design& d, Dice& dice) {
         set(d, counter(), dice.unit() < 0.5 ? hash_of_id() + id() : reversed_id(), kRange);
       }},
      {"sorted export",
       [](Design& d, Dice& dice) {
         const auto make = steadily(
             [](Record& r, double at, Dice&) { r.id = static_cast<int64_t>((at - std::floor(at)) * kIds); });
         set(d, make, dice.unit() < 0.6 ? id() : hash_of_id() + id(), kMoving);
         d.has_time = dice.unit() < 0.5;
         d.time_step = kDay;
       }},
      {"file sorted by station",
       [](Design& d, Dice& dice) {
         const auto stations = static_cast<int64_t>(std::max(1.0, d.servers * dice.scale(0.5, 200)));
         set(d, steadily([=](Record& r, double, Dice& e) { r.id = 1 + e.below(stations); }), by_id(), kValue);
         d.is_listed_by_id = true;
       }},
      {"daily cycle",
       [](Design& d, Dice& dice) {
         const auto make = [users = long_tail(dice)](const Stretch& stretch) {
           Records records = users(stretch);
           for (Record& r : records)
             r.time += static_cast<int64_t>(0.14 * kDay *
                                            std::sin(6.2832 * static_cast<double>(r.time % kDay) / kDay));
           return records;
         };
         set(d, make, by_id(), kValue);
         d.span = 7 * kDay;
       }},
      {"time zones",
       [](Design& d, Dice& dice) {
         const double hours_awake = dice.scale(1, 48);
         const auto make = steadily([=](Record& r, double, Dice& e) {
           r.group =
               static_cast<int64_t>(static_cast<double>(r.time % kDay) / kHour + e.unit() * hours_awake) % 24;
         });
         set(d, make, group() + hash_of_id() + id(), kMoving);
         d.span = 3 * kDay;
         over_whole_period(d);
       }},
      {"date first",
       [](Design& d, Dice& dice) {
         const std::vector<Key> leads{day(), hash_of_day(), time(), hour_of_day()};
         set(d, anyone(), leads[dice.below(4)] + id(), kMoving);
         d.span = dice.unit() < 0.5 ? kDay : 20 * kDay;
       }},
      {"salt, then the time",
       [](Design& d, Dice& dice) {
         const int buckets =
             dice.unit() < 0.4 ? d.regions : std::max(2, static_cast<int>(d.regions * dice.scale(0.01, 1)));
         set(d, anyone(), salt_of_id(buckets) + (dice.unit() < 0.5 ? day() : time()) + id(), kMoving);
       }},
      {"splits for another key",
       [](Design& d, Dice& dice) {
         set(d, anyone(), dice.unit() < 0.5 ? by_id() : id(), kRange);
         const std::vector<std::string> algorithms{"UniformSplit", "HexStringSplit", "DecimalStringSplit"};
         d.splits =
             "{algorithm: " + algorithms[dice.below(3)] + ", regions: " + std::to_string(d.regions) + "}";
       }},
      {"tenants loaded in turn",
       [](Design& d, Dice& dice) {
         const double tenants = dice.scale(6, 40);
         const auto make = steadily([=](Record& r, double at, Dice&) {
           r.group = scrambled(static_cast<int64_t>(at * tenants)) % 10000;
         });
         set(d, make, dice.unit() < 0.7 ? hash_of_group() + group() + id() : hash_of_id() + id(), kMoving);
         over_whole_period(d);
       }},
      {"unequal tenants",
       [](Design& d, Dice& dice) {
         const double tenants = dice.scale(5, 2000), exponent = dice.between(0.3, 1.5);
         const auto make =
             steadily([=](Record& r, double, Dice& e) { r.group = e.long_tail(tenants, exponent); });
         const bool is_hashed = dice.unit() < 0.4;
         set(d, make, is_hashed ? hash_of_group() + group() + id() : group() + id(),
             is_hashed ? kValue : kRange);
       }},
      // The kinds from here on were first tried once the statistics were settled.
      {"new users are the busiest",
       [](Design& d, Dice& dice) {
         const double newcomers = dice.scale(0.005, 0.9);
         const auto make = steadily([=](Record& r, double at, Dice& e) {
           const auto newest = static_cast<int64_t>(1e9 * (1 + at / 100));
           r.id = e.unit() < newcomers ? newest - e.below(100'000) : e.below(newest);
         });
         set(d, make, dice.unit() < 0.7 ? id() + time() : by_id(), kMoving);
       }},
      {"a counter for each branch, in one field",
       [](Design& d, Dice& dice) {
         const auto branches = static_cast<int64_t>(dice.scale(2, 40));
         set(d, steadily([=](Record& r, double at, Dice& e) {
               r.id = e.below(branches) * 10'000'000'000 + static_cast<int64_t>(at * 1e9);
             }),
             id(), kMoving);
       }},
      {"a robot among sessions",
       [](Design& d, Dice& dice) {
         const double share = dice.scale(0.003, 0.5);
         const auto make = [=, people = sessions(dice)](const Stretch& stretch) {
           const auto own = static_cast<int64_t>(share * static_cast<double>(stretch.records));
           Records records = people({stretch.records - own, stretch.start, stretch.span, stretch.period,
                                     stretch.dice, stretch.is_boundless});
           for (int64_t i = 0; i < own; ++i)
             records.push_back({stretch.start + stretch.dice.below(stretch.span), 7});
           return records;
         };
         set(d, make, by_id(), kValue);
         in_clumps(d);
       }},
      {"a new hit every day",
       [](Design& d, Dice& dice) {
         const double share = dice.scale(0.005, 0.45);
         set(d, steadily([=](Record& r, double, Dice& e) {
               r.id = e.unit() < share ? scrambled(r.time / kDay) : r.id;
             }),
             by_id(), kValue);
         d.span = static_cast<int64_t>(dice.scale(3, 30)) * kDay;
         over_whole_period(d);
       }},
      {"the day behind the tenant",
       [](Design& d, Dice& dice) {
         const auto tenants = static_cast<int64_t>(std::max(1.0, d.servers * dice.scale(0.2, 90)));
         set(d, steadily([=](Record& r, double, Dice& e) { r.group = e.below(tenants); }),
             group() + day() + id(), tenants < d.regions ? kMoving : kValue);
         d.span = dice.unit() < 0.5 ? kDay : 10 * kDay;
       }},
      {"nightly job over half of the keys",
       [](Design& d, Dice& dice) {
         const double length = dice.unit() < 0.3 ? dice.between(0.01, 0.04) : dice.between(0.15, 0.6);
         const auto make = steadily([=](Record& r, double at, Dice&) {
           const double into = (at - std::floor(at)) / length;
           if (into < 1) r.id = static_cast<int64_t>(into * kIds / 2);
         });
         set(d, make, dice.unit() < 0.7 ? id() : hash_of_id() + id(), kMoving);
         d.splits = "{algorithm: " + std::string(d.key.parts == "id" ? "Decimal" : "Hex") +
                    "StringSplit, regions: " + std::to_string(d.regions) + "}";
         over_whole_period(d);
       }},
      {"returning customers with baskets",
       [](Design& d, Dice& dice) {
         const double customers = dice.scale(3e4, 1e6);
         const auto make = [=, baskets = invoices(dice)](const Stretch& stretch) {
           Records records = baskets(stretch);
           for (Record& record : records)
             record.id = scrambled(
                 static_cast<int64_t>(customers * std::pow(static_cast<double>(record.id) / kIds, 2)));
           return records;
         };
         set(d, make, by_id(), kValue);
         in_clumps(d);
         d.span = 30 * kDay;
       }},
      {"a few long jobs at a time",
       [](Design& d, Dice& dice) {
         const auto jobs = static_cast<int64_t>(std::max(1.0, d.servers * dice.scale(0.2, 60)));
         const auto make = steadily([=](Record& r, double at, Dice& e) {
           const int64_t slot = e.below(jobs);
           r.id = scrambled(slot * 1000 + static_cast<int64_t>(at * 4 + static_cast<double>(slot) /
                                                                            static_cast<double>(jobs)));
         });
         set(d, make, by_id(), kValue);
       }},
  };
  return all;
}

}  // namespace model
