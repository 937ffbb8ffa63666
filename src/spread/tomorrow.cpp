#include "spread/tomorrow.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/units.h"
#include "key/key_encoder.h"
#include "key/part_traits.h"
#include "plan/server_skew.h"
#include "workload/kept_records.h"

namespace hbplan {
namespace {

constexpr size_t kMostWrites = 40'000;
// Chance puts this many late draws in a row into one gap about once in five million gaps.
constexpr size_t kCrowd = 14;

bool moves(const Motion& motion) { return motion.moves_on || motion.period_ms > 0; }

// A value such as the hour of the day comes round again, but a short sample ends before it does.
bool has_unseen_values(const Motion& motion, const Traffic& traffic) {
  if (motion.period_ms == 0 || !traffic.has_time) return false;
  const int64_t cycle = motion.period_ms < kHourMs  ? kHourMs
                        : motion.period_ms < kDayMs ? kDayMs
                                                    : 7 * motion.period_ms;
  return traffic.requests.back().time - traffic.requests.front().time < cycle - 2 * motion.period_ms;
}

// The least and the greatest of the earlier keys in one region.
struct Seen {
  ByteView least, greatest;
  bool is_empty = true;

  void add(ByteView key) {
    least = is_empty ? key : std::min(least, key);
    greatest = std::max(greatest, key);
    is_empty = false;
  }
};

}  // namespace

std::optional<size_t> first_moving_part(const Table& table, const RegionMap& regions,
                                        const Arrivals& arrivals) {
  size_t reach = 0, start = 0;
  for (const Bytes& boundary : regions.boundaries()) reach = std::max(reach, boundary.size());
  const RowKey& key = table.row_key;
  for (size_t part = 0; part < key.parts.size() && (start < reach || part <= key.lead()); ++part) {
    if (moves(arrivals.motions()[part])) return part;
    start += width_of(key.parts[part], table.fields).least + key.separator.size();
  }
  return std::nullopt;
}

std::vector<Request> at_a_later_moment(const Table& table, const Plan& plan, const Arrivals& arrivals) {
  const std::vector<Request>& all = arrivals.traffic().requests;
  const size_t first = all.size() - std::min(all.size(), kMostWrites);
  std::vector<Request> later(all.begin() + static_cast<ptrdiff_t>(first), all.end());
  std::vector<FieldId> fields;
  for (FieldId id = 0; id < table.fields.size(); ++id) {
    if (table.row_key.reads(id)) fields.push_back(id);
  }
  Records records;
  records.clear(table.fields.size());
  for (size_t i = first; i < all.size(); ++i)
    copy_record(arrivals.records(), arrivals.record(i), fields, records);

  KeyEncoder encoder(table.row_key, table.fields);
  BadValues none;
  std::vector<Bytes> keys(later.size());
  for (size_t part = 0; part < table.row_key.parts.size(); ++part) {
    const Motion& motion = arrivals.motions()[part];
    const std::span<const ByteView> bytes = encoder.encode_part(part, records, 0, none);
    for (size_t i = 0; i < keys.size(); ++i)
      keys[i].append(part > 0 ? table.row_key.separator : "").append(moves(motion) ? bytes.back() : bytes[i]);
    // No split lies between two keys that share a value which the sample has never seen.
    if (motion.moves_on ||
        (plan.basis == Plan::Basis::sample && has_unseen_values(motion, arrivals.traffic())))
      break;
  }
  for (size_t i = 0; i < keys.size(); ++i) later[i].region = plan.regions.locate(keys[i]);
  return later;
}

std::vector<Request> on_earlier_splits(const RegionMap& regions, const Arrivals& arrivals) {
  const std::vector<Request>& all = arrivals.traffic().requests;
  const size_t first = all.size() - all.size() / 3;
  std::vector<Seen> seen(regions.size());
  for (size_t i = 0; i < first; ++i) seen[all[i].region].add(arrivals.key(i));

  // A gap is named by the region after the last earlier key below it.
  std::vector<uint32_t> gap_before(regions.size());
  for (uint32_t region = 1; region < regions.size(); ++region)
    gap_before[region] = seen[region - 1].is_empty ? gap_before[region - 1] : region;
  std::vector<std::vector<uint32_t>> in_gap(regions.size() + 1);
  for (size_t i = first; i < all.size(); ++i) {
    const Seen& earlier = seen[all[i].region];
    if (earlier.is_empty || arrivals.key(i) < earlier.least) {
      in_gap[gap_before[all[i].region]].push_back(i - first);
    } else if (arrivals.key(i) > earlier.greatest) {
      in_gap[all[i].region + 1].push_back(i - first);
    }
  }

  std::vector<Request> later(all.begin() + static_cast<ptrdiff_t>(first), all.end());
  bool has_moved = false;
  for (const std::vector<uint32_t>& places : in_gap) {
    std::set<uint32_t> draws;
    for (size_t i = 0; i < places.size() && draws.size() < kCrowd; ++i) draws.insert(later[places[i]].draw);
    if (draws.size() < kCrowd) continue;
    const uint32_t region = later[places.back()].region;
    for (const uint32_t place : places) has_moved |= std::exchange(later[place].region, region) != region;
  }
  return has_moved ? later : std::vector<Request>();
}

double skew_of_sampled_splits(double draws, size_t regions, size_t servers) {
  constexpr double kAmple = 1000;  // For each server.
  constexpr int kTrials = 8;
  Placements placements(regions, servers);
  if (draws >= kAmple * static_cast<double>(placements.servers())) return 1;
  // The gaps between neighbouring draws have exponential lengths, and each region gets equally many gaps.
  const auto gaps = static_cast<size_t>(std::clamp(draws, 1.0, 200'000.0));
  Random random(0);
  double sum = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<double> shares(regions);
    for (size_t gap = 0; gap < gaps; ++gap) shares[gap * regions / gaps] -= std::log1p(-random.unit());
    sum += placements.skew(shares, 20'000);
  }
  return sum / kTrials;
}

}  // namespace hbplan
