#include "plan/planner.h"

#include <algorithm>

#include "base/units.h"
#include "key/key_space.h"
#include "key/part_traits.h"
#include "plan/region_count.h"
#include "plan/sample_quantiles.h"
#include "spec/builtin_splits.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

// How far a boundary may be from its ideal place, as a part of one region.
constexpr double kTolerance = 0.005;
// A region's share is then off by about 0.5%, until the bound on memory is met at 64 regions.
constexpr size_t kKeysPerRegion = 45'000;
constexpr size_t kMostKeys = 2'880'000;

using Boundaries = std::vector<Bytes>;

// The first bytes of each bucket, in key order.
Boundaries bucket_starts(const RowKey& key) {
  const KeyPart& lead = key.lead_part();
  const bool is_ragged = !width_of(lead, {}).is_fixed() && key.lead() + 1 < key.parts.size();
  Boundaries starts = buckets_of(lead);
  for (Bytes& start : starts) start = key.constant_prefix() + start + (is_ragged ? key.separator : "");
  std::sort(starts.begin(), starts.end());
  return starts;
}

// Cuts the keys between two fractions of the space into equal pieces, with boundaries of one length.
std::optional<Boundaries> cut_space(const KeySpace& space, double from, double to, size_t pieces) {
  const double piece = (to - from) / static_cast<double>(pieces);
  Boundaries boundaries;
  size_t length = 0;
  for (int pass = 0; pass < 2; ++pass) {
    boundaries.clear();
    for (size_t i = 1; i < pieces; ++i) {
      const std::optional<Bytes> boundary =
          space.boundary_at(from + piece * static_cast<double>(i), kTolerance * piece, length);
      if (!boundary) return std::nullopt;
      boundaries.push_back(*boundary);
    }
    for (const Bytes& boundary : boundaries) length = std::max(length, boundary.size());
  }
  // With fewer keys than pieces, a boundary can fall on the very first key.
  std::erase_if(boundaries, [&](const Bytes& boundary) {
    return boundary.empty() || !space.share("", boundary).reachable;
  });
  return boundaries;
}

class Planner {
 public:
  Planner(const Table& table, const std::optional<Estimate>& estimate, Sample* sample, bool is_last_reading)
      : table_(table),
        estimate_(estimate),
        key_(table.row_key),
        sample_(sample),
        is_last_reading_(is_last_reading),
        space_(key_, table.fields),
        buckets_(key_.lead_part().bucket_count()) {}

  Plan plan() {
    const KeyPart& lead = key_.lead_part();
    const bool is_salted = lead.facts().salt_buckets > 0;
    const size_t regions = table_.splits.regions ? *table_.splits.regions : choose_count();
    if (regions == 1) return finish({}, regions, "no splits");

    // Digits of a reversed id are even whatever the ids are; plain ids are even only if they fill their
    // declared range.
    const bool trusts_space = scatters(lead) || sample_ == nullptr;
    const std::optional<Boundaries> even =
        trusts_space && !is_salted ? cut_space(space_, 0, 1, regions) : std::nullopt;
    if (even) return finish(*even, regions, fmt::format("equal shares of {}", describe(lead, table_.fields)));
    if (buckets_) return cut_buckets(regions);
    if (sample_ == nullptr) return give_up(regions);
    const Boundaries boundaries = quantiles(regions).cut("", "", regions);
    plan_.lead_is_date = starts_with_today(*keys_, key_);
    plan_.key_drifts = drifts(*keys_) || plan_.lead_is_date || lead_moves_on();
    plan_.caveats.emplace_back(plan_.key_drifts
                                   ? "New keys keep moving on, so one region takes them all whatever the "
                                     "splits: these even out only a backfill of this range."
                                   : "These splits fit only keys like the sample's.");
    return finish(boundaries, regions, "equal shares of the sample's bytes");
  }

 private:
  size_t choose_count() {
    const bool is_coarse = buckets_ && (key_.lead_part().facts().salt_buckets > 0 || *buckets_ <= 256);
    const bool can_divide =
        is_coarse && !next_part_rises() &&
        (sample_ != nullptr || cut_space(space_, 0, 1 / static_cast<double>(*buckets_), 2));
    RegionCount count =
        choose_region_count(table_, estimate_, is_coarse ? buckets_ : std::nullopt, can_divide);
    plan_.arithmetic = std::move(count.arithmetic);
    return count.regions;
  }

  [[nodiscard]] bool next_part_rises() const {
    const size_t next = key_.next_varying(key_.lead() + 1);
    return next < key_.parts.size() && rises(key_.parts[next], table_.fields);
  }

  // As the spec says, unless the sample has shown otherwise.
  [[nodiscard]] bool lead_moves_on() const {
    const KeyPart& lead = key_.lead_part();
    return estimate_ && estimate_->is_measured ? motion_of(lead, estimate_->motions).moves_on
                                               : rises(lead, table_.fields);
  }

  void read_keys(size_t capacity) {
    if (!is_last_reading_) sample_->keep();
    keys_.emplace(table_, capacity, sample_->options().seed);
    const CellLayout cells(table_);
    std::vector<std::vector<uint32_t>> bytes(sample_->slots());
    const auto measure = [&](const Batch& batch) {
      cells.measure(batch.records, batch.keys, bytes[batch.slot]);
    };
    const auto keep = [&](const Batch& batch) {
      keys_->add(batch, bytes[batch.slot]);
      return true;
    };
    const ScanTotals totals = sample_->scan(table_, {measure, keep});
    if (is_last_reading_) plan_.caveats = totals.caveats();
  }

  const SampleQuantiles& quantiles(size_t regions) {
    if (!keys_) read_keys(std::min(std::max<size_t>(regions, 8) * kKeysPerRegion, kMostKeys));
    if (!quantiles_) quantiles_.emplace(*keys_, regions, sample_->options().threads);
    return *quantiles_;
  }

  // Every boundary is the start of a bucket, or divides one bucket whose start is a boundary too.
  Plan cut_buckets(size_t regions) {
    const Boundaries starts = bucket_starts(key_);
    const size_t buckets = starts.size();
    Boundaries boundaries;
    if (regions <= buckets) {
      for (size_t i = 1; i < regions; ++i) boundaries.push_back(starts[i * buckets / regions]);
      const size_t fewest = buckets / regions;
      const std::string each = buckets % regions == 0 ? format_count(fewest, "bucket")
                                                      : fmt::format("{} or {} buckets", fewest, fewest + 1);
      return finish(boundaries, regions,
                    fmt::format("{} of {} each", each, describe(key_.lead_part(), table_.fields)));
    }
    for (size_t bucket = 0; bucket < buckets; ++bucket) {
      const Bytes& start = starts[bucket];
      const Bytes end = bucket + 1 < buckets ? starts[bucket + 1] : "";
      const size_t pieces = (bucket + 1) * regions / buckets - bucket * regions / buckets;
      const double below = space_.share("", start).least;
      std::optional<Boundaries> inner =
          cut_space(space_, below, below + space_.share(start, end).least, pieces);
      if (!inner && sample_ == nullptr) return give_up(regions);
      if (!inner) inner = quantiles(regions).cut(start, end, pieces);
      if (bucket > 0) boundaries.push_back(start);
      boundaries.insert(boundaries.end(), inner->begin(), inner->end());
    }
    if (next_part_rises())
      plan_.caveats.emplace_back(
          "Within a bucket the key only rises, so one region of each bucket takes its new writes whatever "
          "the splits.");
    return finish(boundaries, regions,
                  fmt::format("each of {} divided by {}", format_count(buckets, "bucket"),
                              quantiles_ ? "the sample's bytes" : "what follows it"));
  }

  Plan give_up(size_t regions) {
    const KeyPart& lead = key_.lead_part();
    plan_.obstacle = {
        .span = lead.span,
        .message =
            buckets_ ? fmt::format("{} need cuts inside the {} buckets, and nothing says where",
                                   format_count(regions, "region"), *buckets_)
                     : fmt::format("nothing says how the values of {} are spread, so splits would be a guess",
                                   describe(lead, table_.fields)),
        .help = buckets_ ? "give a sample (--sample), or use as many buckets as regions"
                : rises(lead, table_.fields)
                    ? "no splits spread a rising key: put a hash ahead of it"
                    : "give a sample (--sample), put a hash of the field first, or write `splits: none`"};
    return std::move(plan_);
  }

  Plan finish(Boundaries boundaries, size_t wanted, std::string method) {
    plan_.basis = quantiles_ ? Plan::Basis::sample : Plan::Basis::key_space;
    plan_.regions = RegionMap(std::move(boundaries));
    plan_.method = std::move(method);
    if (plan_.regions.size() < wanted) {
      plan_.caveats.push_back(fmt::format("There are distinct keys for only {} of the {} regions.",
                                          format_count(plan_.regions.size()), format_count(wanted)));
    }
    return std::move(plan_);
  }

  const Table& table_;
  const std::optional<Estimate>& estimate_;
  const RowKey& key_;
  Sample* sample_;
  bool is_last_reading_;
  KeySpace space_;
  std::optional<int64_t> buckets_;
  std::optional<KeySample> keys_;
  std::optional<SampleQuantiles> quantiles_;
  Plan plan_;
};

}  // namespace

namespace {

Plan find_regions(const Table& table, const std::optional<Estimate>& estimate, Sample* sample,
                  bool is_last_reading) {
  const Splits& splits = table.splits;
  const auto declared = [](Boundaries boundaries, std::string method) {
    return Plan{Plan::Basis::declared, RegionMap(std::move(boundaries)), std::move(method)};
  };
  const auto unknown = [&](std::string message, std::string help) {
    return Plan{.obstacle = {.span = splits.span.or_else(table.span),
                             .message = std::move(message),
                             .help = std::move(help)}};
  };
  switch (splits.kind) {
    case Splits::Kind::none: return declared({}, "no splits");
    case Splits::Kind::algorithm:
      return declared(builtin_splits(splits.algorithm, *splits.regions),
                      std::string(name_of(splits.algorithm)));
    case Splits::Kind::unknown:
      return unknown("the table's splits are not known",
                     "give them with `splits: {file: PATH}`, or write `splits: none`");
    case Splits::Kind::keys: {
      Boundaries boundaries;
      for (const SplitKey& key : splits.keys) boundaries.push_back(key.bytes);
      return declared(std::move(boundaries),
                      splits.file.empty() ? "the declared keys" : "the keys of " + splits.file);
    }
    case Splits::Kind::planned: break;
  }
  if (table.row_key.lead() < table.row_key.parts.size())
    return Planner(table, estimate, sample, is_last_reading).plan();
  if (splits.regions.value_or(1) == 1)
    return {Plan::Basis::key_space, RegionMap(), "no splits, since there is no row key to plan them for"};
  return unknown("splits cannot be planned without a row key",
                 "add `row_key`, or name an `algorithm` such as HexStringSplit");
}

}  // namespace

Plan plan_splits(const Table& table, Sample* sample, PlanOptions options) {
  const bool chooses_count = table.splits.kind == Splits::Kind::planned && !table.splits.regions;
  // Made-up values say no more about a table's size than the spec that they come from.
  const bool measures =
      sample != nullptr && !sample->is_generated() && (chooses_count || options.measures_size);
  std::optional<Estimate> estimate =
      measures ? estimate_from_sample(table, *sample) : estimate_from_spec(table);
  Plan plan = find_regions(table, estimate, sample, options.is_last_reading);
  plan.estimate = std::move(estimate);
  return plan;
}

}  // namespace hbplan
