#include "report/forecast_json.h"

#include <cmath>
#include "base/expect.h"

namespace hbplan {
namespace {

Json whole(double value) { return std::abs(value) < 9e18 ? Json(std::llround(value)) : Json(value); }

void add_reads(const Reads& reads, Json& json) {
  for (const QueryCost& cost : reads.queries) {
    json["queries"][cost.query]["measured"] = {{"runs", cost.runs},
                                               {"requests", rounded(cost.requests)},
                                               {"regions", rounded(cost.regions)},
                                               {"rows_read", rounded(cost.in_sample.read)},
                                               {"rows_returned", rounded(cost.in_sample.returned)},
                                               {"blocks", rounded(cost.in_sample.blocks)},
                                               {"skew", rounded(cost.skew)}};
    if (const std::optional<RowsRead>& rows = cost.at_volume) {
      json["queries"][cost.query]["at_volume"] = {{"rows_read", rounded(rows->read)},
                                                  {"rows_returned", rounded(rows->returned)},
                                                  {"blocks", rounded(rows->blocks)}};
    }
  }
  const std::optional<ReadLoad>& load = reads.load;
  if (!load) return;
  for (size_t region = 0; region < load->by_region.size(); ++region)
    json["regions"][region]["reads"] = rounded(load->by_region[region]);
  json["read_skew"] = {{"source", load->is_traced ? "trace" : "queries"},
                       {"total", rounded(load->total)},
                       {"typical_window", rounded(load->typical_window)},
                       {"worst_window", rounded(load->worst_window)},
                       {"server", server_skew_json(load->server_skew, load->peak)}};
}

Json family_json(const Review& review, size_t index) {
  const Stored::Family& stored = review.replay->stored->families[index];
  const Forecast& forecast = *review.replay->forecast;
  const ByteParts& parts = stored.parts;
  Json json{
      {"name", review.table.families[index].name},
      {"bytes", stored.bytes},
      {"parts",
       {{"key", parts.key}, {"names", parts.names}, {"values", parts.values}, {"overhead", parts.overhead}}}};
  if (const std::optional<CodecAdvice>& advice = forecast.codecs[index]) {
    for (const Codec codec : kCodecs) {
      Json& sizes = json["codecs"][std::string(name_of(codec))];
      for (const BlockEncoding encoding : kBlockEncodings)
        sizes[std::string(name_of(encoding))] = whole(stored.codec_sizes->at(codec, encoding));
    }
    json["recommended"] = {{"compression", name_of(advice->codec)},
                           {"data_block_encoding", name_of(advice->encoding)},
                           {"reason", advice->reason}};
  }
  if (review.plan.estimate) {
    const Estimate::Family& outlook = review.plan.estimate->families[index];
    json["bytes_per_day"] = whole(outlook.bytes_per_day);
    json["steady_bytes"] = outlook.steady_bytes ? whole(*outlook.steady_bytes) : Json();
  }
  return json;
}

Json estimate_json(const Estimate& estimate) {
  const std::optional<Estimate::Row>& row = estimate.largest_row;
  return {{"measured", estimate.is_measured},
          {"writes", whole(estimate.writes)},
          {"rows", whole(estimate.rows)},
          {"cell_bytes", whole(estimate.cell_bytes)},
          {"largest_row", row ? Json{{"key", to_string_binary(row->key)},
                                     {"cells", whole(row->cells)},
                                     {"bytes", whole(row->bytes)}}
                              : Json()},
          {"assumptions", estimate.assumptions}};
}

Json life_json(const Scale& scale, const TableLife& life) {
  Json timeline = Json::array(), splits = Json::array(), regions = Json::array();
  for (const LifeMoment& moment : life.timeline) {
    timeline.push_back({{"elapsed_ms", moment.elapsed_ms},
                        {"regions", moment.regions},
                        {"files", moment.files},
                        {"bytes", whole(moment.bytes)}});
  }
  for (const LifeSplit& split : life.splits)
    splits.push_back({{"elapsed_ms", split.elapsed_ms}, {"key", to_string_binary(split.key)}});
  for (const LifeRegion& region : life.regions) {
    regions.push_back({{"start_key", to_string_binary(region.start)},
                       {"server", region.server},
                       {"files", region.files},
                       {"bytes", whole(region.bytes)},
                       {"live_bytes", whole(region.live_bytes)},
                       {"emptied", region.emptied},
                       {"cannot_split", region.obstacle != SplitObstacle::none}});
  }
  const FlushCounts& flushes = life.flushes;
  return {{"writes", whole(scale.writes)},
          {"modelled_writes", scale.modelled_writes},
          {"span_ms", scale.span_ms},
          {"cut_short", scale.is_cut_short},
          {"flushes",
           {{"total", flushes.total()},
            {"size", flushes.size},
            {"age", flushes.age},
            {"memory", flushes.memory},
            {"split", flushes.split}}},
          {"compactions", life.compactions},
          {"most_files", life.most_files},
          {"wal_bytes", whole(life.wal_bytes)},
          {"flush_bytes", whole(life.flush_bytes)},
          {"compaction_bytes", whole(life.compaction_bytes)},
          {"write_amplification", rounded(life.write_amplification())},
          {"timeline", timeline},
          {"splits", splits},
          {"regions", regions}};
}

Json backfill_json(const BackfillPlan& plan) {
  const BulkLoad& bulk = plan.bulk;
  Json json{{"rows", whole(plan.rows)},
            {"recommended", plan.prefers_bulk ? "bulk" : "online"},
            {"reason", plan.reason},
            {"online", nullptr},
            {"bulk",
             {{"reducers", bulk.reducers},
              {"reducer_skew", rounded(bulk.reducer_skew)},
              {"file_bytes", whole(bulk.file_bytes)},
              {"most_files", bulk.most_files},
              {"straddling_files", bulk.straddling_files},
              {"rewritten_bytes", whole(bulk.rewritten_bytes)},
              {"oversized_regions", bulk.oversized_regions}}},
            {"cautions", plan.cautions},
            {"input", plan.input},
            {"commands", plan.commands}};
  if (const std::optional<OnlineLoad>& online = plan.online) {
    json["online"] = {{"requests", whole(online->requests)},
                      {"wal_bytes", whole(online->wal_bytes)},
                      {"flush_bytes", whole(online->flush_bytes)},
                      {"compaction_bytes", whole(online->compaction_bytes)},
                      {"splits", online->splits}};
  }
  return json;
}

}  // namespace

Json server_skew_json(double whole_run, double peak) {
  return {{"total", rounded(whole_run)},
          {"peak", rounded(std::max(whole_run, peak))},
          {"without_chance", rounded(peak)}};
}

void add_forecast(const Review& review, Json& json) {
  expect(review.replay && review.replay->forecast);
  const Forecast& forecast = *review.replay->forecast;
  add_reads(forecast.reads, json);
  for (size_t i = 0; i < review.table.families.size(); ++i)
    json["storage"]["families"].push_back(family_json(review, i));
  if (const std::optional<Estimate>& disk = review.plan.estimate) {
    json["disk"] = {
        {"days", or_null(disk->days)},           {"steady", disk->is_steady},
        {"bytes", whole(disk->bytes)},           {"least_bytes", whole(disk->least_bytes)},
        {"most_bytes", whole(disk->most_bytes)}, {"replicated_bytes", whole(disk->replicated_bytes)}};
    json["estimate"] = estimate_json(*disk);
  }
  for (const ServerLoad& load : forecast.servers) {
    Json& server = json["servers"].emplace_back(Json{{"regions", load.regions},
                                                     {"write_share", rounded(load.writes)},
                                                     {"read_share", rounded(load.reads)}});
    if (forecast.life)
      server["final"] = {{"regions", load.final_regions},
                         {"write_share", rounded(load.final_writes)},
                         {"bytes", whole(load.final_bytes)}};
  }
  if (forecast.life) json["life"] = life_json(*forecast.scale, *forecast.life);
  if (forecast.backfill) json["backfill"] = backfill_json(*forecast.backfill);
}

}  // namespace hbplan
