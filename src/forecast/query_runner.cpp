#include "forecast/query_runner.h"

#include <algorithm>
#include <cmath>

#include "forecast/reads.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

// The work of building a range's keys and seeking to them, counted as so many rows visited.
constexpr double kWorkPerRange = 200;

// The server also has to read a family that only holds a column to filter on.
bool opens_family(const Query& query, const Family& family) {
  const auto holds = [&](FieldId field) { return std::ranges::count(family.columns, field) > 0; };
  return reads_family(query, family) || std::ranges::any_of(query.equals, holds) ||
         (query.range && holds(*query.range));
}

}  // namespace

QueryRunner::QueryRunner(const Table& table, const Query& query, const RegionMap& regions,
                         const Excerpt& excerpt, const LiveRows& rows)
    : table_(table),
      query_(query),
      regions_(regions),
      excerpt_(excerpt),
      rows_(rows),
      plan_(plan_query(table, query)) {
  // A request that names no family reads them all.
  const bool opens_all =
      std::ranges::none_of(table.families, [&](const Family& f) { return opens_family(query, f); });
  for (const Family& family : table.families) {
    const auto block_size = static_cast<double>(hfile_options(family).block_size);
    blocks_per_byte_.push_back(opens_all || opens_family(query, family) ? 1 / block_size : 0);
  }
  if (!query.range) return;
  constexpr size_t kValues = 4000;
  const Records& records = excerpt.records();
  for (size_t record = 0; record < records.size; record += records.size / kValues + 1) {
    if (!records.columns[*query.range].text[record].empty()) range_values_.push_back(range_value(record));
  }
  std::ranges::sort(range_values_);
}

QueryRunner::Value QueryRunner::range_value(size_t record) const {
  const Column& column = excerpt_.records().columns[*query_.range];
  return table_.fields[*query_.range].is_number() ? Value{column.number[record], {}}
                                                  : Value{0, column.text[record]};
}

QueryArguments QueryRunner::choose_arguments(size_t record) {
  QueryArguments arguments;
  for (const FieldId field : query_.equals)
    arguments.equals.emplace_back(excerpt_.records().columns[field].text[record]);
  if (!query_.range) return arguments;
  const Value most = range_value(record);
  const auto place = std::ranges::lower_bound(range_values_, most) - range_values_.begin();
  const auto width =
      static_cast<ptrdiff_t>(std::ceil(kRangeShare * static_cast<double>(range_values_.size())));
  least_ = place > 0 ? range_values_[std::max<ptrdiff_t>(0, place - width)] : most;
  const bool is_number = table_.fields[*query_.range].is_number();
  arguments.from = is_number ? std::to_string(least_.first) : std::string(least_.second);
  arguments.to = is_number ? std::to_string(most.first + (most.first < INT64_MAX ? 1 : 0))
                           : std::string(most.second) + '\0';
  return arguments;
}

bool QueryRunner::matches(size_t row) const {
  if (plan_.is_exact()) return true;
  const std::vector<Column>& columns = excerpt_.records().columns;
  return std::ranges::any_of(rows_.writes(row), [&](const Excerpt::Entry* write) {
    for (const FieldId field : query_.equals) {
      if (columns[field].text[write->record] != columns[field].text[drawn_->record]) return false;
    }
    if (!query_.range) return true;
    const Value value = range_value(write->record);
    return !columns[*query_.range].text[write->record].empty() && least_ <= value &&
           value <= range_value(drawn_->record);
  });
}

// How many rows of the whole table one row of the excerpt stands for.
double QueryRunner::copies_of(size_t row, Copies scale) const {
  const Excerpt::Entry& write = *rows_.writes(row).front();
  const bool stands_alone = write.in_heavy_row() || plan_.is_get() || write.draw == drawn_->draw;
  return (stands_alone ? 1 : 1 / excerpt_.share()) *
         (rows_.key(row) == drawn_->key ? scale.own : scale.others);
}

void QueryRunner::count_row(size_t row, double copies, QueryRun& run) {
  run.rows_read += copies;
  // Of a heavy row, the excerpt has only a share of the writes.
  const bool is_thinned = rows_.writes(row).front()->in_heavy_row() && rows_.writes(row).size() > 1;
  const double thinning = is_thinned ? excerpt_.share() : 1;
  for (size_t family = 0; family < blocks_per_byte_.size(); ++family)
    run.blocks += copies * rows_.bytes(row, family) * blocks_per_byte_[family] / thinning;
  work_ += static_cast<double>(rows_.writes(row).size());
}

// A request reads at least one block of each file, unless a bloom filter shows that a get will find nothing.
void QueryRunner::count_requests(size_t first_region, size_t last_region, bool is_missed_get, QueryRun& run) {
  for (size_t family = 0; family < blocks_per_byte_.size(); ++family) {
    if (blocks_per_byte_[family] == 0) continue;
    if (is_missed_get && table_.families[family].attributes.text("BLOOMFILTER") == "ROW") continue;
    run.blocks += static_cast<double>(last_region - first_region + 1);
  }
  for (size_t region = first_region; region <= last_region; ++region)
    run.requests.push_back(static_cast<uint32_t>(region));
  work_ += kWorkPerRange + static_cast<double>(last_region - first_region);
}

// Returns how many rows matched. A scan stops once it has `wanted`.
double QueryRunner::read_range(const KeyRange& range, double wanted, QueryRun& run) {
  const size_t first = rows_.seek(range.start);
  const size_t end = range.stop.empty() ? rows_.size() : rows_.seek(range.stop);
  size_t first_region = regions_.locate(range.start);
  size_t last_region = range.stop.empty() ? regions_.size() - 1 : regions_.locate(range.stop);
  if (last_region > first_region && regions_.start(last_region) == range.stop) --last_region;

  const Copies scale = copies_(drawn_ - excerpt_.entries().data());
  double found = 0;
  for (size_t step = 0; first + step < end && found < wanted; ++step) {
    const size_t row = plan_.reversed ? end - 1 - step : first + step;
    double copies = copies_of(row, scale);
    if (rows_.key(row) == drawn_->key || matches(row)) {
      copies = std::min(copies, wanted - found);
      found += copies;
    }
    count_row(row, copies, run);
    if (found >= wanted) (plan_.reversed ? first_region : last_region) = regions_.locate(rows_.key(row));
  }
  count_requests(first_region, last_region, plan_.is_get() && first == end, run);
  return found;
}

std::optional<QueryRun> QueryRunner::run(const Excerpt::Entry& drawn) {
  const auto lacks = [&](FieldId field) {
    return excerpt_.records().columns[field].text[drawn.record].empty() && !table_.row_key.reads(field);
  };
  if (std::ranges::any_of(query_.equals, lacks) || (query_.range && lacks(*query_.range)))
    return std::nullopt;
  drawn_ = &drawn;
  std::vector<KeyRange> ranges =
      key_ranges(table_.row_key, table_.fields, query_, plan_, choose_arguments(drawn.record));
  if (plan_.reversed) std::ranges::reverse(ranges);

  const double limit = query_.limit ? static_cast<double>(*query_.limit) : INFINITY;
  QueryRun run;
  for (const KeyRange& range : ranges) {
    // A sort needs every row, and a merge may need its whole limit from any one scan.
    const double wanted = plan_.ordering == Ordering::sort                      ? INFINITY
                          : plan_.ordering == Ordering::merge || plan_.is_get() ? limit
                                                                                : limit - run.rows_returned;
    if (wanted <= 0) break;
    run.rows_returned += read_range(range, wanted, run);
  }
  run.rows_returned = std::min(run.rows_returned, limit);
  std::ranges::sort(run.requests);
  for (size_t i = 0; i < run.requests.size(); ++i)
    run.regions += i == 0 || run.requests[i] != run.requests[i - 1] ? 1 : 0;
  return run;
}

}  // namespace hbplan
