// The start and stop bytes of a planned query.
#include <algorithm>

#include "base/units.h"
#include "key/key_encoder.h"
#include "plan/part_order.h"
#include "plan/query_plan.h"

namespace hbplan {
namespace {

constexpr size_t kMostRanges = 1'000'000;

void check_count(double ranges, const Query& query) {
  if (ranges <= kMostRanges) return;
  throw Error(fmt::format("`{}` needs more than {} scans", query.name, format_count(kMostRanges)),
              "use a longer time bucket, or a shorter range");
}

// Encodes single parts from a query's arguments.
class PartWriter {
 public:
  PartWriter(const RowKey& key, const Fields& fields) : fields_(fields), encoder_(key, fields) {
    record_.clear(fields.size());
    record_.size = 1;
  }

  void set(FieldId field, std::string_view text, int64_t microsecond = 0) {
    Column& column = record_.columns[field];
    column.text = {record_.arena.copy(text)};
    column.number = {parse_integer(text).value_or(0)};
    if (fields_[field].time_format == TimeFormat::epoch_us)
      column.microseconds = {column.number[0] * 1000 + microsecond};
  }

  Bytes write(size_t part) { return Bytes(encoder_.encode_part(part, record_, 0, bad_)[0]); }
  // Whether some value does not fit the key, so that no row has it.
  [[nodiscard]] bool failed() const { return !bad_.empty(); }

 private:
  const Fields& fields_;
  KeyEncoder encoder_;
  Records record_;
  BadValues bad_;
};

// A value that `to` starts with is below `to`, but its key may not be.
Bytes stop_after_text(const Bytes& prefix, const Bytes& from, const Bytes& to, const Bytes& terminator) {
  Bytes stop = prefix + to;
  for (size_t length = 0; length < to.size(); ++length) {
    if (to.substr(0, length) < from) continue;
    Bytes end = prefix_end(prefix + to.substr(0, length) + terminator);
    if (end.empty()) return end;
    stop = std::max(stop, end);
  }
  return stop;
}

// What a time part is for each of its periods in [from, to).
std::vector<Bytes> list_periods(const RowKey& key, size_t part, const Query& query, int64_t from, int64_t to,
                                PartWriter& writer) {
  std::vector<Bytes> values;
  const int64_t step = period_step_ms(*key.parts[part].value());
  check_count((static_cast<double>(to) - static_cast<double>(from)) / static_cast<double>(step), query);
  for (int64_t period = floor_divide(from, step); period <= floor_divide(to - 1, step); ++period) {
    writer.set(*query.range, std::to_string(period * step));
    values.push_back(writer.write(part));
  }
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

// Every combination of the values of the key's first parts, none of which is bounded.
std::vector<Bytes> list_prefixes(const RowKey& key, const Query& query, std::span<const PartUse> uses,
                                 int64_t from, int64_t to, PartWriter& writer) {
  std::vector<Bytes> prefixes{""};
  for (size_t part = 0; part < uses.size(); ++part) {
    std::vector<Bytes> values;
    if (uses[part] == PartUse::known) values = {writer.write(part)};
    if (uses[part] == PartUse::each_bucket) values = bucket_values(key.parts[part]);
    if (uses[part] == PartUse::each_period) values = list_periods(key, part, query, from, to, writer);
    check_count(static_cast<double>(prefixes.size() * values.size()), query);
    std::vector<Bytes> longer;
    for (const Bytes& prefix : prefixes) {
      for (const Bytes& value : values)
        longer.push_back(prefix + value + (part + 1 < key.parts.size() ? key.separator : ""));
    }
    prefixes = std::move(longer);
  }
  return prefixes;
}

}  // namespace

int64_t period_step_ms(const FieldPart& part) {
  return part.truncate_ms > 0 ? part.truncate_ms : std::min(part.resolution_ms(), kDayMs);
}

std::vector<KeyRange> key_ranges(const RowKey& key, const Fields& fields, const Query& query,
                                 const QueryPlan& plan, const QueryArguments& arguments) {
  PartWriter writer(key, fields);
  for (size_t i = 0; i < query.equals.size(); ++i) writer.set(query.equals[i], arguments.equals[i]);
  const bool ranges_number = query.range && fields[*query.range].is_number();
  const int64_t from = parse_integer(arguments.from).value_or(0),
                to = parse_integer(arguments.to).value_or(0);
  if (ranges_number && from >= to) return {};

  const size_t part = std::ranges::find(plan.uses, PartUse::bounded) - plan.uses.begin();
  const std::vector<Bytes> prefixes =
      list_prefixes(key, query, std::span(plan.uses).first(part), from, to, writer);

  const auto bound = [&](const std::string& value, int64_t microsecond) {
    writer.set(*query.range, value, microsecond);
    std::vector<Bytes> parts;
    for (size_t i = part; i < plan.uses.size(); ++i) parts.push_back(writer.write(i));
    return join(parts, key.separator);
  };
  const bool is_bounded = part < plan.uses.size();
  Bytes low, high;
  if (is_bounded && ranges_number) {
    const int64_t first = std::max(from, plan.least), last = std::min(to - 1, plan.greatest);
    if (first > last) return {};
    low = bound(std::to_string(first), 0);
    high = bound(std::to_string(last), 999);
    if (plan.descends) std::swap(low, high);
  } else if (is_bounded) {
    low = bound(arguments.from, 0);
    high = bound(arguments.to, 0);
    if (low >= high) return {};
  }
  if (writer.failed()) return {};

  const auto stop = [&](const Bytes& prefix) {
    if (plan.is_get()) return prefix + '\0';
    if (!is_bounded || ranges_number) return prefix_end(prefix + high);
    if (sorts_before_extensions(key, fields, part)) return prefix + high;
    return stop_after_text(prefix, low, high, terminator_of(key, part));
  };
  std::vector<KeyRange> ranges;
  for (const Bytes& prefix : prefixes) ranges.push_back({prefix + low, stop(prefix)});
  std::ranges::sort(ranges, {}, &KeyRange::start);
  return ranges;
}

}  // namespace hbplan
