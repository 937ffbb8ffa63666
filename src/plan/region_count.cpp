#include "plan/region_count.h"

#include <algorithm>
#include <cmath>

#include "base/units.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

// HBase may split a region at 87.5% of MAX_FILESIZE, and shares are never quite equal.
constexpr double kFill = 0.75;
// The default split policy splits a server's only region of a table at twice the flush size.
constexpr int64_t kLeastPerServer = 2;
constexpr int64_t kUsualRegions = 16;
// The reference guide's upper figure for regions on one server.
constexpr int64_t kMostPerServer = 200;

int64_t rounded_up(double regions) {
  return static_cast<int64_t>(std::clamp<double>(std::ceil(regions), 1, kMaxRegions));
}

class Arithmetic {
 public:
  explicit Arithmetic(const Table& table) : table_(table), servers_(table.cluster.region_servers) {}

  void from_volume(const Estimate& estimate) {
    say_rows(estimate);
    bytes_ = estimate.bytes;
    say("size", "{} rows x {} on disk ({}) = {}", format_count(estimate.rows),
        format_bytes(estimate.bytes / std::max(estimate.rows, 1.0)),
        estimate.is_measured ? "measured" : "estimated", format_bytes(*bytes_));
    const double region_bytes = kFill * max_file_size(table_);
    count_.regions = for_data_ = rounded_up(*bytes_ / region_bytes);
    say("data", "{} / {} (75% of MAX_FILESIZE) needs {}", format_bytes(*bytes_), format_bytes(region_bytes),
        format_count(for_data_, "region"));
  }

  void spread_over_servers() {
    const int64_t wanted = servers_ ? kLeastPerServer * *servers_ : kUsualRegions;
    const double first_split = 2 * memstore_flush_size(table_);
    // A table that churns under a short TTL is busy however small it stays.
    const bool is_busy = table_.workload.rows_per_day.value_or(0) >= 1e6;
    const int64_t worthwhile = bytes_ && !is_busy ? rounded_up(*bytes_ / first_split) : wanted;
    const std::string basis =
        servers_ ? fmt::format("{} x {} each", format_count(*servers_, "server"), kLeastPerServer)
                 : "no `cluster.region_servers`: assuming 8 servers x 2 each";
    say("servers", "{} = {}{}", basis, format_count(wanted, "region"),
        worthwhile < wanted
            ? fmt::format(", but the data fills only {} of {}", worthwhile, format_bytes(first_split))
            : "");
    count_.regions = std::max(count_.regions, std::min(wanted, worthwhile));
    if (servers_ && count_.regions > *servers_)
      count_.regions = (count_.regions + *servers_ - 1) / *servers_ * *servers_;
  }

  void within_memstores() {
    const std::optional<double> fit = regions_in_memstore(table_);
    if (!fit || !servers_) return;
    const int64_t each = std::clamp<int64_t>(static_cast<int64_t>(*fit), 1, kMostPerServer);
    most_ = std::min(most_, each * *servers_);
    say("memstore", "{} heap x {} / ({} x {}) allows {} a server, {} in all{}",
        format_bytes(*table_.cluster.heap), table_.cluster.memstore_fraction,
        format_bytes(memstore_flush_size(table_)), format_count(table_.families.size(), "family"), each,
        format_count(most_),
        for_data_ > most_ ? "; the data needs more: raise MAX_FILESIZE or add servers" : "");
  }

  void in_step_with(int64_t buckets, bool can_divide) {
    const int64_t wanted = std::min(count_.regions, most_);
    int64_t regions = wanted <= buckets || !can_divide ? std::min(wanted, buckets)
                                                       : (wanted + buckets - 1) / buckets * buckets;
    while (regions < buckets && buckets % regions != 0) ++regions;
    if (regions > most_ && regions > buckets) regions -= buckets;
    while (regions > most_ || (regions < buckets && buckets % regions != 0)) --regions;
    say("buckets", "{} in step with {}{}", format_count(regions, "region"), format_count(buckets, "bucket"),
        wanted > buckets && !can_divide ? ", which cannot be divided ahead of time" : "");
    count_.regions = regions;
  }

  RegionCount result() {
    count_.regions = std::min(count_.regions, most_);
    return std::move(count_);
  }

 private:
  void say_rows(const Estimate& estimate) {
    const Workload& workload = table_.workload;
    if (workload.rows > 0) return;
    std::vector<std::string> sources;
    if (workload.rows_per_day > 0) {
      const double days = std::ranges::max(estimate.families, {}, &Estimate::Family::days).days;
      sources.push_back(fmt::format("{} a day x {} ({})", format_count(*workload.rows_per_day),
                                    format_duration(static_cast<int64_t>(days * kDayMs)),
                                    estimate.is_steady ? "TTL" : "nothing expires"));
    }
    if (workload.backfill) sources.push_back("a backfill of " + format_count(workload.backfill->rows));
    say("rows", "{} = {}{}", join(sources, " + "), format_count(estimate.writes),
        estimate.rows < estimate.writes - 1 ? " writes, to about " + format_count(estimate.rows, "row") : "");
  }

  template <typename... Arguments>
  void say(std::string_view step, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    count_.arithmetic.push_back(
        {std::string(step), fmt::format(format, std::forward<Arguments>(arguments)...)});
  }

  const Table& table_;
  std::optional<int64_t> servers_;
  std::optional<double> bytes_;
  int64_t for_data_ = 1;
  int64_t most_ = kMaxRegions;
  RegionCount count_{1};
};

}  // namespace

std::optional<double> regions_in_memstore(const Table& table) {
  if (!table.cluster.heap) return std::nullopt;
  return static_cast<double>(*table.cluster.heap) * table.cluster.memstore_fraction /
         memstore_flush_size(table) / static_cast<double>(std::max<size_t>(table.families.size(), 1));
}

RegionCount choose_region_count(const Table& table, const std::optional<Estimate>& estimate,
                                std::optional<int64_t> buckets, bool can_divide_buckets) {
  Arithmetic arithmetic(table);
  if (estimate) arithmetic.from_volume(*estimate);
  arithmetic.spread_over_servers();
  arithmetic.within_memstores();
  if (buckets) arithmetic.in_step_with(*buckets, can_divide_buckets);
  return arithmetic.result();
}

}  // namespace hbplan
