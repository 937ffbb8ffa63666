#include "spec/read_scenario.h"

namespace hbplan {
namespace {

constexpr int64_t kMostRecords = 10'000'000;
constexpr int64_t kLongestSpanMs = 3660 * kDayMs;

std::optional<int64_t> read_duration(const YamlValue& value, int64_t least) {
  const std::optional<int64_t> duration = value.duration_ms(least);
  if (duration <= kLongestSpanMs) return duration;
  value.reject("a generated workload covers at most ten years",
               "give a shorter time, with a unit such as 6h");
  return std::nullopt;
}

FieldDistribution read_distribution(const YamlValue& value, FieldId field) {
  FieldDistribution result{field};
  if (value.is(YamlNode::Kind::scalar)) {
    result.kind = value.choice<Distribution>().value_or(result.kind);
    return result;
  }
  value.section([&](YamlSection& section) {
    result.kind = section.required("distribution", "zipfian").choice<Distribution>().value_or(result.kind);
    if (result.kind == Distribution::hotspot) {
      result.hot_values = section["hot_values"].number(0, 1).value_or(result.hot_values);
      result.hot_records = section["hot_records"].number(0, 1).value_or(result.hot_records);
    } else if (result.kind == Distribution::zipfian || result.kind == Distribution::latest) {
      result.exponent = section["exponent"].number(0.01, 10).value_or(result.exponent);
    }
  });
  return result;
}

}  // namespace

Generation read_generation(const YamlValue& value, FieldScope& scope) {
  Generation generation;
  value.section([&](YamlSection& section) {
    generation.records = section["records"].integer(1, kMostRecords);
    generation.span_ms = read_duration(section["span"], 1);
    for (const YamlValue& entry : section["fields"].entries()) {
      if (const auto field = scope.find(entry.name(), entry))
        generation.fields.push_back(read_distribution(entry, *field));
    }
    if (!section["burst"]) return;
    Burst& burst = generation.burst.emplace();
    section["burst"].section([&](YamlSection& keys) {
      burst.at_ms = read_duration(keys["at"], 0).value_or(burst.at_ms);
      burst.lasts_ms = read_duration(keys["lasts"], 1).value_or(burst.lasts_ms);
      burst.times = keys["times"].number(1, 1e6).value_or(burst.times);
      burst.field = scope.find(keys["field"]);
    });
    if (generation.span_ms && burst.at_ms >= *generation.span_ms) {
      section["burst"].reject("the burst starts after the workload has ended", "make `at` less than `span`");
    }
  });
  return generation;
}

std::optional<Backfill> read_backfill(const YamlValue& value) {
  std::optional<Backfill> backfill;
  value.section([&](YamlSection& section) {
    const std::optional<int64_t> files = section["files"].integer(1, 10'000'000);
    if (const auto rows = section.required("rows", "1e9").number(1, 1e15))
      backfill = {*rows, files, value.name_span()};
  });
  return backfill;
}

}  // namespace hbplan
