#include "workload/generator.h"

#include <algorithm>
#include <cmath>

#include "workload/generated_field.h"

namespace hbplan {
namespace {

constexpr uint64_t kUsualRecords = 100'000;
// Large values get fewer records.
constexpr uint64_t kUsualBytes = 32 * kMiB;
constexpr uint64_t kMostBytes = 512 * kMiB;

// When each record arrives: evenly, and faster during a burst.
class Arrivals {
 public:
  Arrivals(const Table& table, uint64_t records)
      : burst_(table.workload.generate.burst.value_or(Burst{0, 0, 1})) {
    const Workload& workload = table.workload;
    const double days =
        std::clamp(static_cast<double>(records) / workload.rows_per_day.value_or(INFINITY), 1.0, 3660.0);
    const int64_t span = workload.generate.span_ms.value_or(
        std::max(static_cast<int64_t>(days * kDayMs), burst_.at_ms + 2 * burst_.lasts_ms));
    burst_.lasts_ms = std::min(burst_.lasts_ms, span - burst_.at_ms);
    step_ = (static_cast<double>(span) + extra()) / static_cast<double>(records);
    for (FieldId id = 0; id < table.fields.size(); ++id) {
      const Field& field = table.fields[id];
      if (field.type != FieldType::time || workload.time.value_or(id) != id) continue;
      start_ = std::min(field.min.value_or(start_), field.max.value_or(kLatestTime) - span);
    }
  }

  [[nodiscard]] int64_t time_of(uint64_t record, Random& random) const {
    const double steady = (static_cast<double>(record) + random.unit()) * step_;
    const double in_burst = std::clamp(steady - static_cast<double>(burst_.at_ms), 0.0,
                                       static_cast<double>(burst_.lasts_ms) + extra());
    return start_ + static_cast<int64_t>(steady - in_burst + in_burst / burst_.times);
  }

  // The field, if any, that has the burst's one value in a record at this time.
  [[nodiscard]] std::optional<FieldId> crowded_field(int64_t time, Random& random) const {
    const int64_t into = time - start_ - burst_.at_ms;
    return into >= 0 && into < burst_.lasts_ms && random.unit() * burst_.times >= 1 ? burst_.field
                                                                                    : std::nullopt;
  }

 private:
  // The time that the burst's extra records would take at the steady rate.
  [[nodiscard]] double extra() const { return (burst_.times - 1) * static_cast<double>(burst_.lasts_ms); }

  Burst burst_;
  int64_t start_ = kGeneratedStart;
  double step_;
};

// Quotes the value that starts at `from` if need be, and ends it.
void end_value(std::string& text, size_t from, bool ends_line) {
  const std::string_view value = std::string_view(text).substr(from);
  if (value.empty() || std::ranges::any_of(value, [](char c) { return c == ',' || c == '"' || c <= ' '; })) {
    text.replace(from, value.size(), '"' + replace_all(value, "\"", "\"\"") + '"');
  }
  text += ends_line ? '\n' : ',';
}

uint64_t record_count(const Table& table) {
  uint64_t size = 1;
  for (FieldId id = 0; id < table.fields.size(); ++id) size += GeneratedField(table, id, 1, 0).typical_size();
  const std::optional<int64_t> asked = table.workload.generate.records;
  const uint64_t records = asked.value_or(std::clamp<uint64_t>(kUsualBytes / size, 1, kUsualRecords));
  if (records * size <= kMostBytes) return records;
  throw Error(Finding{
      .span = table.workload.span,
      .message = fmt::format("{} of {} are more than the limit of {} for a generated workload",
                             format_count(records, "record"), format_bytes(size), format_bytes(kMostBytes)),
      .help = "lower `generate.records`"});
}

}  // namespace

std::string generate_sample(const Table& table, uint64_t seed) {
  const uint64_t records = record_count(table);
  const size_t width = table.fields.size();
  std::string text;
  std::vector<GeneratedField> fields;
  for (FieldId id = 0; id < width; ++id) {
    fields.emplace_back(table, id, records, seed);
    const size_t from = text.size();
    text += table.fields[id].name;
    end_value(text, from, id + 1 == width);
  }
  const Arrivals arrivals(table, records);
  Random random(seed);
  for (uint64_t record = 0; record < records; ++record) {
    const int64_t time = arrivals.time_of(record, random);
    const std::optional<FieldId> crowded = arrivals.crowded_field(time, random);
    for (FieldId id = 0; id < width; ++id) {
      const size_t from = text.size();
      if (id == table.workload.operation && table.fields[id].values.empty()) {
        text += "put";
      } else {
        fields[id].spell(id == crowded ? 0 : fields[id].draw(record, random), time, text);
      }
      end_value(text, from, id + 1 == width);
    }
  }
  return text;
}

}  // namespace hbplan
