#include "report/json.h"

#include "key/part_traits.h"
#include "report/forecast_json.h"
#include "report/json_value.h"

namespace hbplan {
namespace {

Json plan_json(const Plan& plan) {
  if (!plan.is_known()) return {{"regions", nullptr}, {"obstacle", plan.obstacle.message}};
  std::vector<std::string> steps;
  for (const PlanStep& step : plan.arithmetic) steps.push_back(fmt::format("{:<9} {}", step.name, step.text));
  return {{"regions", plan.regions.size()},
          {"method", plan.method},
          {"arithmetic", steps},
          {"caveats", plan.caveats}};
}

Json queries_json(const Review& review) {
  Json queries = Json::array();
  for (size_t i = 0; i < review.queries.size(); ++i) {
    const QueryPlan& plan = review.queries[i];
    Json filters = Json::array();
    for (const FieldId id : plan.filters) filters.push_back(review.table.fields[id].name);
    queries.push_back({{"name", review.table.queries[i].name},
                       {"kind", name_of(plan.kind)},
                       {"fan_out", plan.fan_out},
                       {"start", plan.start},
                       {"stop", plan.stop},
                       {"order", name_of(plan.ordering)},
                       {"filters", filters}});
  }
  return queries;
}

Json regions_json(const Review& review) {
  Json regions = Json::array();
  for (size_t i = 0; review.plan.is_known() && i < review.plan.regions.size(); ++i) {
    Json& region = regions.emplace_back(Json{{"start_key", to_string_binary(review.plan.regions.start(i))}});
    if (!review.replay) continue;
    region["writes"] = review.replay->skew.writes[i];
    region["bytes_sent"] = review.replay->bytes[i];
    if (!review.replay->stored) continue;
    region["rows"] = review.replay->stored->regions[i].rows;
    region["bytes"] = review.replay->stored->regions[i].bytes;
  }
  return regions;
}

std::string_view name_pattern(const Replay& replay) {
  if (replay.skew.writes.size() == 1) return "one_region";
  if (!replay.spread.hotspot) return replay.idle_regions.empty() ? "even" : "idle_regions";
  switch (replay.spread.hotspot->cause) {
    case Cause::one_value:
    case Cause::few_values: return "hot_value";
    case Cause::clock:
    case Cause::arrival_order: return "moving_hotspot";
    case Cause::splits:
    case Cause::thin_splits: break;
  }
  return "hot_range";
}

Json skew_json(const Replay& replay) {
  const Skew& skew = replay.skew;
  const Spread& spread = replay.spread;
  Json values = Json::array(), server = server_skew_json(replay.server_skew, spread.peak);
  server["servers"] = spread.servers;
  server["cause"] = spread.hotspot ? Json(name_of(spread.hotspot->cause)) : Json();
  server["records_needed"] = spread.records_needed ? Json(std::llround(*spread.records_needed)) : Json();
  for (size_t i = 0; spread.hotspot && i < spread.hotspot->values.size(); ++i) {
    const Hotspot::Value& value = spread.hotspot->values[i];
    // Less than a region's share is not hot.
    if (value.share * static_cast<double>(skew.writes.size()) > 1)
      values.push_back({{"value", value.text}, {"share", rounded(value.share)}});
  }
  return {{"verdict", name_pattern(replay)},
          {"server", server},
          {"total", rounded(skew.total)},
          {"typical_window", rounded(skew.typical_window)},
          {"worst_window", rounded(skew.worst_window)},
          {"limit", replay.limits.warning},
          {"chance", rounded(skew.chance)},
          {"windows", skew.windows},
          {"window_writes", skew.window_writes},
          {"window_ms", or_null(skew.window_ms)},
          {"hot_values", values}};
}

Json storage_json(const Stored& stored) {
  Json collisions = Json::array(), rows = Json::array();
  for (const Stored::Collision& each : stored.collisions)
    collisions.push_back({{"key", to_string_binary(each.key)}, {"records", each.records}});
  for (const Stored::Row& row : stored.largest_rows)
    rows.push_back({{"key", to_string_binary(row.key)}, {"cells", row.cells}, {"bytes", row.bytes}});
  return {{"rows", stored.rows},      {"bytes", stored.bytes},
          {"cells", stored.cells},    {"overwritten", stored.overwritten},
          {"lost", stored.lost},      {"hidden_puts", stored.hidden.puts},
          {"collisions", collisions}, {"largest_rows", rows}};
}

}  // namespace

std::string dump(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"; }

Json findings_json(const Findings& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"rule", finding.rule},
                    {"severity", name_of(finding.severity)},
                    {"message", finding.message},
                    {"table", finding.table},
                    {"file", finding.span ? finding.span.file->path() : ""},
                    {"line", finding.span.line()},
                    {"column", finding.span.column()},
                    {"proof", finding.proof},
                    {"help", finding.help}});
  }
  return list;
}

std::string to_json(const Review& review, bool failed) {
  Json json{{"table", review.table.name},
            {"verdict", name_of(review.verdict.kind)},
            {"summary", review.verdict.sentence},
            {"passed", !failed},
            {"findings", findings_json(review.findings)},
            {"row_key", describe(review.table.row_key, review.table.fields)},
            {"splits", plan_json(review.plan)},
            {"queries", queries_json(review)},
            {"advice", review.advice ? advice_json(*review.advice) : Json()},
            {"regions", regions_json(review)}};
  if (const std::optional<Replay>& replay = review.replay) {
    json["records"] = replay->totals.records;
    json["skipped_records"] = replay->totals.skipped;
    json["assumptions"] = replay->totals.assumptions;
    json["generated"] = replay->is_generated;
    json["seed"] = replay->seed;
    json["skew"] = skew_json(*replay);
    if (replay->stored) json["storage"] = storage_json(*replay->stored);
    if (replay->forecast) add_forecast(review, json);
  }
  return dump(json);
}

std::string to_json(const LintResult& result) {
  Json tables = Json::array();
  for (const LintResult::Table& table : result.tables)
    tables.push_back({{"name", table.name}, {"regions", or_null(table.regions)}});
  return dump({{"findings", findings_json(result.findings)}, {"tables", tables}});
}

}  // namespace hbplan
