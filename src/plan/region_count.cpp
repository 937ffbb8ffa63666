#include "plan/region_count.h"

#include <algorithm>
#include <cmath>

#include "base/units.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

constexpr double kDaySeconds = 86400;
constexpr double kHorizonDays = 365;
// HBase may split a region at 87.5% of MAX_FILESIZE, and shares are never quite equal.
constexpr double kFill = 0.75;
// An assumption, and said to be one: repeated keys and names compress well.
constexpr double kAssumedCompression = 3;
// The default split policy splits a server's only region of a table at twice the flush size.
constexpr int64_t kLeastPerServer = 2;
constexpr int64_t kUsualRegions = 16;
// The reference guide's upper figure for regions on one server.
constexpr int64_t kMostPerServer = 200;

// Null if some family keeps its rows for ever.
std::optional<double> days_kept(const Table& table) {
  int64_t longest = 1;
  for (const Family& family : table.families) {
    if (family.attributes.number("TTL") == kForever || family.attributes.number("MIN_VERSIONS") > 0)
      return std::nullopt;
    longest = std::max(longest, family.attributes.number("TTL"));
  }
  return static_cast<double>(longest) / kDaySeconds;
}

// Upserts under a key that does not move on go to the same rows, however many they are.
std::optional<double> new_rows_per_day(const Table& table) {
  const std::vector<KeyPart>& parts = table.row_key.parts;
  const bool moves_on = std::any_of(parts.begin(), parts.end(), [&](const KeyPart& part) {
    return part.as<FieldPart>() != nullptr &&
           table.fields[part.as<FieldPart>()->field].type == FieldType::time;
  });
  return table.workload.writes == Writes::upsert && !moves_on ? std::nullopt : table.workload.rows_per_day;
}

int64_t rounded_up(double regions) {
  return static_cast<int64_t>(std::clamp<double>(std::ceil(regions), 1, kMaxRegions));
}

class Arithmetic {
 public:
  explicit Arithmetic(const Table& table) : table_(table), servers_(table.cluster.region_servers) {}

  void from_volume(std::optional<double> measured_row_bytes) {
    const std::optional<double> rows = expected_rows(table_);
    if (!rows) return;
    const double loaded = table_.workload.backfill ? table_.workload.backfill->rows : 0;
    if (!table_.workload.rows && loaded > 0) say("rows", "a backfill of {}", format_count(loaded));
    if (!table_.workload.rows && new_rows_per_day(table_)) {
      const std::optional<double> days = days_kept(table_);
      say("rows", "{} a day x {} = {}", format_count(*table_.workload.rows_per_day),
          days ? format_duration(static_cast<int64_t>(*days * kDayMs)) + " (TTL)"
               : "365 days (nothing expires; the first year)",
          format_count(*rows - loaded));
    }
    const double row_bytes = measured_row_bytes.value_or(CellLayout(table_).estimate().bytes);
    const bool compressed = std::all_of(table_.families.begin(), table_.families.end(), [](const Family& f) {
      return f.attributes.text("COMPRESSION") != "NONE";
    });
    bytes_ = *rows * row_bytes / (compressed ? kAssumedCompression : 1);
    say("size", "{} rows x {} ({}){} = {}", format_count(*rows), format_bytes(row_bytes),
        measured_row_bytes ? "measured" : "estimated",
        compressed ? fmt::format(" / {} (assumed compression)", kAssumedCompression) : "",
        format_bytes(*bytes_));
    const double region_bytes =
        kFill * static_cast<double>(std::max(table_.options.number("MAX_FILESIZE"), kMiB));
    count_.regions = for_data_ = rounded_up(*bytes_ / region_bytes);
    say("data", "{} / {} (75% of MAX_FILESIZE) needs {}", format_bytes(*bytes_), format_bytes(region_bytes),
        format_count(for_data_, "region"));
  }

  void spread_over_servers() {
    const int64_t wanted = servers_ ? kLeastPerServer * *servers_ : kUsualRegions;
    const double first_split =
        2 * static_cast<double>(std::max(table_.options.number("MEMSTORE_FLUSHSIZE"), kMiB));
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
        format_bytes(table_.options.number("MEMSTORE_FLUSHSIZE")),
        format_count(table_.families.size(), "family"), each, format_count(most_),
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
  template <typename... Arguments>
  void say(std::string_view step, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    count_.arithmetic.push_back(
        fmt::format("{:<9} {}", step, fmt::format(format, std::forward<Arguments>(arguments)...)));
  }

  const Table& table_;
  std::optional<int64_t> servers_;
  std::optional<double> bytes_;
  int64_t for_data_ = 1;
  int64_t most_ = kMaxRegions;
  RegionCount count_{1};
};

}  // namespace

std::optional<double> expected_rows(const Table& table) {
  const Workload& workload = table.workload;
  if (workload.rows || (!new_rows_per_day(table) && !workload.backfill)) return workload.rows;
  return new_rows_per_day(table).value_or(0) * days_kept(table).value_or(kHorizonDays) +
         (workload.backfill ? workload.backfill->rows : 0);
}

std::optional<double> regions_in_memstore(const Table& table) {
  if (!table.cluster.heap) return std::nullopt;
  const auto flush_size = static_cast<double>(std::max(table.options.number("MEMSTORE_FLUSHSIZE"), kMiB));
  return static_cast<double>(*table.cluster.heap) * table.cluster.memstore_fraction / flush_size /
         static_cast<double>(std::max<size_t>(table.families.size(), 1));
}

RegionCount choose_region_count(const Table& table, std::optional<double> row_bytes,
                                std::optional<int64_t> buckets, bool can_divide_buckets) {
  Arithmetic arithmetic(table);
  arithmetic.from_volume(row_bytes);
  arithmetic.spread_over_servers();
  arithmetic.within_memstores();
  if (buckets) arithmetic.in_step_with(*buckets, can_divide_buckets);
  return arithmetic.result();
}

}  // namespace hbplan
