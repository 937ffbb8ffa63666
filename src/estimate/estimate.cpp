#include "estimate/estimate.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/parallel.h"
#include "estimate/disk_ratio.h"
#include "estimate/largest_row.h"
#include "estimate/places.h"
#include "estimate/volume.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

// With no sample: repeated keys and names compress well.
constexpr double kAssumedCompression = 3;
// From this many times the sample's own rate, it is taken to leave records out.
constexpr double kThin = 3;
// What the choice of one sample over another is taken to leave open.
constexpr double kLeeway = 1.15;

bool is_wide(const Family& family) { return family.qualifier.has_value(); }

// The writes that the table has taken when it is looked at.
class Horizon {
 public:
  explicit Horizon(const Table& table)
      : table_(table),
        per_day_(table.workload.rows_per_day.value_or(0)),
        loaded_(table.workload.backfill ? table.workload.backfill->rows : 0),
        rows_(table.workload.rows.value_or(0)) {}

  [[nodiscard]] bool is_declared() const { return per_day_ > 0 || loaded_ > 0 || rows_ > 0; }
  [[nodiscard]] double rows() const { return rows_; }

  // Whether `workload.rows` gives the size alone: with no rate, or where each write is a row.
  [[nodiscard]] bool goes_by_rows() const {
    const bool rows_take_many =
        table_.workload.writes == Writes::upsert || std::ranges::any_of(table_.families, is_wide);
    return rows_ > 0 && (per_day_ == 0 || !rows_take_many);
  }

  [[nodiscard]] double days(const Family& family) const {
    return days_kept(family).value_or(days_to_simulate(table_));
  }

  [[nodiscard]] double writes(const Family& family, double writes_per_row) const {
    return goes_by_rows() ? rows_ * writes_per_row : per_day_ * days(family) + loaded_;
  }

  // Fills in all that follows from the families' `cell_bytes` and `disk_ratio`.
  void add_up(Estimate& estimate, std::span<const double> writes) const {
    const double per_day = declared_writes_per_day(table_).value_or(0);
    if (per_day_ > 0 && !goes_by_rows()) estimate.days = days_to_simulate(table_);
    estimate.is_steady = per_day > 0;
    estimate.writes = std::ranges::max(writes);
    if (table_.has_key() && table_.workload.writes == Writes::insert && !table_.workload.operation)
      find_room(estimate, writes);
    for (size_t i = 0; i < table_.families.size(); ++i) {
      const Family& family = table_.families[i];
      Estimate::Family& size = estimate.families[i];
      size.bytes = size.cell_bytes * size.disk_ratio;
      size.bytes_per_day = size.bytes * per_day / writes[i];
      if (per_day > 0 && days_kept(family)) size.steady_bytes = size.bytes_per_day * *days_kept(family);
      const int64_t copies = family.attributes.number("DFS_REPLICATION");
      estimate.cell_bytes += size.cell_bytes;
      estimate.bytes += size.bytes;
      estimate.replicated_bytes +=
          size.bytes * static_cast<double>(copies > 0 ? copies : table_.cluster.replication);
      estimate.is_steady = estimate.is_steady && size.steady_bytes;
    }
  }

 private:
  // A record keeps something if any family has room for it.
  void find_room(Estimate& estimate, std::span<const double> writes) const {
    double room = 0;
    for (size_t i = 0; i < table_.families.size(); ++i) {
      const Family& family = table_.families[i];
      const double places = PlaceFields(table_, estimate.motions, family.qualifier)
                                .most(table_.fields, estimate.families[i].days);
      const double own = places * static_cast<double>(retention_rules(family).versions);
      // The bound on periods leaves out the one that has only begun.
      if (2 * own >= writes[i]) return;
      room = std::max(room, own);
    }
    estimate.room_for_records = room;
  }

  const Table& table_;
  double per_day_, loaded_, rows_;
};

// Each family's part of a record's bytes, going by its number of columns.
std::vector<double> shares_of_families(const Table& table) {
  const CellLayout layout(table);
  std::vector<double> shares(table.families.size());
  for (const CellLayout::Slot& slot : layout.slots())
    shares[slot.family] += 1.0 / static_cast<double>(layout.slots().size());
  if (layout.slots().empty()) shares[0] = 1;
  return shares;
}

class Measurer {
 public:
  // `head` is the sample's first writes, with none left out. Compression is measured on those, since it
  // depends on which rows lie side by side.
  Measurer(const Table& table, const Excerpt& excerpt, const Excerpt& head, size_t threads)
      : table_(table),
        horizon_(table),
        excerpt_(excerpt),
        head_(head),
        threads_(threads),
        rows_(table, excerpt) {
    std::vector<uint32_t> order;
    for (const Excerpt::Entry& entry : excerpt.entries()) order.push_back(entry.record);
    estimate_.motions = motions_of(table, excerpt.records(), order);
  }

  Estimate measure() {
    const Places& rows = places_of({});
    estimate_.sample_rows = rows.in_sample();
    for (const Family& family : table_.families) {
      writes_.push_back(horizon_.writes(family, sampled() / rows.in_sample()));
      estimate_.families.push_back({horizon_.days(family)});
    }
    measure_thinning();
    measure_families();
    horizon_.add_up(estimate_, writes_);
    count_rows(rows);
    find_hidden_collisions(rows.fields());
    estimate_.largest_row = find_largest_row(table_, excerpt_, rows_, estimate_, writes_);
    // A sample with one write for each row cannot show a row grow, but some row must be as large as the mean.
    const double mean = estimate_.cell_bytes / estimate_.rows;
    if (std::optional<Estimate::Row>& row = estimate_.largest_row; row && row->bytes < mean)
      row = {row->key, row->cells * mean / row->bytes, mean};
    return std::move(estimate_);
  }

 private:
  [[nodiscard]] double sampled() const { return static_cast<double>(excerpt_.writes()); }
  [[nodiscard]] bool is_insert() const { return table_.workload.writes == Writes::insert; }

  const Places& places_of(std::optional<FieldId> qualifier) {
    return places_.try_emplace(qualifier, table_, excerpt_, estimate_.motions, qualifier).first->second;
  }

  void measure_thinning() {
    const std::vector<Excerpt::Entry>& entries = excerpt_.entries();
    const double days =
        (static_cast<double>(entries.back().arrival) - static_cast<double>(entries.front().arrival)) / kDayMs;
    const std::optional<double> per_day = declared_writes_per_day(table_);
    is_rate_known_ = table_.workload.time && days > 0 && table_.workload.rows_per_day && per_day;
    if (table_.workload.time && days > 0 && per_day) estimate_.thinning = *per_day * days / sampled();
  }

  // Without wide rows, `insert` means that each write has a row of its own.
  [[nodiscard]] double rows_after(const Places& rows, size_t family, Outlook outlook) const {
    if (horizon_.rows() > 0) return horizon_.rows();
    const bool are_new = is_insert() && std::ranges::none_of(table_.families, is_wide);
    return rows.after(writes_[family], estimate_.families[family].days, are_new, outlook);
  }

  // How many times its cells in the sample the family will keep.
  double more_cells(size_t index, Outlook outlook) {
    if (horizon_.goes_by_rows()) return horizon_.rows() / estimate_.sample_rows;
    const Family& family = table_.families[index];
    const Places& places = places_of(family.qualifier);
    const double count =
        family.qualifier ? places.after(writes_[index], estimate_.families[index].days, is_insert(), outlook)
                         : rows_after(places, index, outlook);
    const auto versions = static_cast<double>(retention_rules(family).versions);
    return places.writes_kept(writes_[index], count, versions) /
           places.writes_kept(sampled(), places.in_sample(), versions);
  }

  [[nodiscard]] double cell_bytes_in_sample(size_t family) const {
    const bool keeps_all = is_wide(table_.families[family]) ||
                           static_cast<double>(retention_rules(table_.families[family]).versions) > sampled();
    double bytes = 0;
    for (size_t row = 0; row < rows_.size(); ++row) {
      const bool stands_alone = rows_.writes(row).front()->in_heavy_row() && !keeps_all;
      bytes += rows_.bytes(row, family) / (stands_alone ? 1 : excerpt_.share());
    }
    return bytes;
  }

  void measure_families() {
    std::optional<LiveRows> head_rows;
    if (&head_ != &excerpt_) head_rows.emplace(table_, head_);
    std::vector<DiskRatio> ratios(writes_.size());
    parallel_for(ratios.size(), threads_, [&](size_t family) {
      ratios[family] = measure_disk_ratio(table_, head_, head_rows ? *head_rows : rows_, family);
    });
    const bool may_be_thin = is_rate_known_ ? estimate_.thinning > kThin : writes_[0] > kThin * sampled();
    bool would_gain = false;
    for (size_t family = 0; family < ratios.size(); ++family) {
      const double bytes = cell_bytes_in_sample(family);
      const DiskRatio& ratio = ratios[family];
      estimate_.families[family].cell_bytes = bytes * more_cells(family, Outlook::likely);
      estimate_.families[family].disk_ratio = ratio.likely;
      estimate_.least_bytes +=
          bytes * more_cells(family, Outlook::least) * (may_be_thin ? ratio.least : ratio.likely) / kLeeway;
      estimate_.most_bytes += bytes * more_cells(family, Outlook::most) * ratio.likely * kLeeway;
      would_gain |= bytes > 0 && ratio.least < ratio.likely;
    }
    if (may_be_thin && would_gain) {
      estimate_.assumptions.emplace_back(
          "rows compress as the sample's do; the low end is for a sample that leaves out most of a row's "
          "neighbours");
    }
  }

  void find_hidden_collisions(const PlaceFields& row) {
    const bool key_rounds_time =
        row.clock && row.period_ms > std::max<int64_t>(1, estimate_.motions[*row.clock].period_ms);
    const auto keeps_repeats = [](const Family& f) { return is_wide(f) || retention_rules(f).versions > 1; };
    if (!is_insert() || !key_rounds_time || !is_rate_known_ || estimate_.thinning <= kThin ||
        std::ranges::any_of(table_.families, keeps_repeats))
      return;
    const double same_values = DistinctValues(fingerprints(excerpt_, row.steady)).fellows() /
                               static_cast<double>(excerpt_.entries().size());
    const double others = same_values * *table_.workload.rows_per_day * static_cast<double>(row.period_ms) /
                          kDayMs / row.buckets;
    if (others > 0) estimate_.hidden_collisions = 1 + std::expm1(-others) / others;
  }

  void count_rows(const Places& rows) {
    const size_t longest = std::ranges::max_element(writes_) - writes_.begin();
    // Deletes leave fewer rows than were written.
    const double alive = static_cast<double>(rows_.size()) / rows.distinct().count();
    estimate_.rows = rows_after(rows, longest, Outlook::likely) * (horizon_.rows() > 0 ? 1 : alive);
    const double if_all_new = rows.in_sample() * estimate_.writes / sampled();
    const bool is_fewer = estimate_.rows < 0.9 * alive * if_all_new;
    estimate_.rows_level_off = is_fewer && !rows.fields().clock;
    if (is_insert() || horizon_.rows() > 0 || (rows.fields().clock && !rows.fields().has_periods())) return;
    if (estimate_.rows >= 0.99 * rows.fields().most(table_.fields, estimate_.families[longest].days)) return;
    estimate_.assumptions.emplace_back(
        is_fewer
            ? "new rows grow rarer as they do in the sample; `workload.rows` or a field's `distinct` would "
              "settle their number"
            : "new rows keep coming as in the sample; `workload.rows` or a field's `distinct` would bound "
              "them");
  }

  const Table& table_;
  Horizon horizon_;
  const Excerpt& excerpt_;
  const Excerpt& head_;
  size_t threads_;
  LiveRows rows_;
  Estimate estimate_{.is_measured = true};
  bool is_rate_known_ = false;
  std::vector<double> writes_;  // By family.
  std::map<std::optional<FieldId>, Places> places_;
};

}  // namespace

std::optional<Estimate> estimate_from_spec(const Table& table) {
  const Horizon horizon(table);
  if (!horizon.is_declared() || table.families.empty()) return std::nullopt;
  Estimate estimate;
  for (const Field& field : table.fields) estimate.motions.push_back(motion_of(field));
  const PlaceFields row_fields(table, estimate.motions);
  const double record_bytes = CellLayout(table).estimate().bytes;
  const std::vector<double> shares = shares_of_families(table);
  std::vector<double> writes;
  bool assumes_compression = false;
  for (const Family& family : table.families) {
    const double days = horizon.days(family), taken = writes.emplace_back(horizon.writes(family, 1));
    const double most = table.has_key() ? row_fields.most(table.fields, days) : INFINITY;
    const bool is_open = table.workload.writes == Writes::upsert && !row_fields.clock && std::isinf(most);
    if (is_open && horizon.rows() == 0 && !table.workload.backfill) return std::nullopt;
    const double rows = horizon.rows() > 0 ? horizon.rows()
                        : is_open          ? table.workload.backfill->rows
                                           : std::min(taken, most);
    const double places =
        family.qualifier && table.has_key()
            ? PlaceFields(table, estimate.motions, family.qualifier).most(table.fields, days)
            : rows;
    const double kept = std::min(taken, places * static_cast<double>(retention_rules(family).versions));
    const bool is_compressed = declared_codec(family) != "NONE";
    assumes_compression |= is_compressed;
    estimate.families.push_back({.days = days,
                                 .cell_bytes = kept * record_bytes * shares[writes.size() - 1],
                                 .disk_ratio = is_compressed ? 1 / kAssumedCompression : 1});
    estimate.rows = std::max(estimate.rows, rows);
  }
  horizon.add_up(estimate, writes);
  estimate.rows_level_off = !row_fields.clock && estimate.rows < estimate.writes;
  estimate.least_bytes = estimate.most_bytes = estimate.bytes;
  estimate.assumptions.push_back(
      fmt::format("values are as long as the spec suggests{}; a sample would measure them",
                  assumes_compression ? ", and compress to a third" : ""));
  return estimate;
}

std::optional<Estimate> estimate_from_sample(const Table& table, Sample& sample) {
  // A list of keys says nothing of the values, so there `row_bytes` knows better.
  const bool has_values = !table.workload.row_bytes || !CellLayout(table).slots().empty();
  if (!Horizon(table).is_declared() || !table.has_key() || !has_values) return estimate_from_spec(table);
  sample.keep();
  Excerpt excerpt(table, sample.options().seed), head(table, sample.options().seed);
  sample.scan(table, {.fold = [&](const Batch& batch) {
                excerpt.add(batch);
                if (!head.is_nearly_full()) head.add(batch);
                return true;
              }});
  if (excerpt.entries().empty()) return estimate_from_spec(table);
  excerpt.finish();
  if (excerpt.share() < 1) head.finish();
  return Measurer(table, excerpt, excerpt.share() < 1 ? head : excerpt, sample.options().threads).measure();
}

}  // namespace hbplan
