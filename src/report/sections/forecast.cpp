#include "report/sections/forecast.h"

#include <algorithm>

#include "base/units.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

using Rows = std::vector<std::vector<std::string>>;

// Small means keep their decimals.
std::string format_mean(double mean) {
  return mean >= 100 ? format_count(mean) : mean < 0.001 ? "<0.001" : fmt::format("{:.3g}", mean);
}

void write_reads(const Review& review, bool detail, Page& page) {
  const Forecast& forecast = *review.replay->forecast;
  if (forecast.reads.queries.empty()) return;
  const bool is_scaled = forecast.reads.queries[0].at_volume.has_value();
  page.gap().add("Reads", Style::bold);
  page.line(fmt::format(": each query {}, with arguments drawn from the sample",
                        is_scaled ? "at the declared volume" : "on the sample's rows"));
  Rows rows{{"query", "regions", "rows read", "returned", "rows per row", "blocks per row"}};
  for (const QueryCost& cost : forecast.reads.queries) {
    const RowsRead each = cost.at_volume.value_or(cost.in_sample);
    const bool finds = each.returned > 0;
    rows.push_back({review.table.queries[cost.query].name, format_mean(cost.regions), format_mean(each.read),
                    format_mean(each.returned), finds ? format_mean(each.per_row()) : "",
                    finds ? format_mean(each.blocks_per_row()) : ""});
  }
  page.table(rows, "lrrrrr");
  if (is_scaled && std::ranges::any_of(review.queries, [](const QueryPlan& plan) { return !plan.is_get(); }))
    page.item("assumed", "a value that comes back in the sample keeps its share of the writes");
  if ((detail || is_scaled) &&
      std::ranges::any_of(review.table.queries, [](const Query& query) { return query.range.has_value(); })) {
    page.item("assumed", fmt::format("a range covers {:.0f}% of its field's values", 100 * kRangeShare));
  }
}

void write_codecs(const Family& family, const Stored::Family& stored, const CodecAdvice& advice, bool detail,
                  Page& page) {
  const HFileOptions own = hfile_options(family);
  const double size = stored.codec_sizes->at(advice.codec, advice.encoding);
  const double change = size / static_cast<double>(stored.bytes) - 1;
  const bool is_own = own.codec == advice.codec && own.encoding == advice.encoding;
  page.item(
      "codec to use",
      fmt::format("{} with {}, {}: {}", name_of(advice.codec),
                  advice.encoding == BlockEncoding::none ? "no encoding" : name_of(advice.encoding),
                  is_own ? "as declared" : fmt::format("{} ({:+.0f}%)", format_bytes(size), 100 * change),
                  advice.reason));
  if (!detail) return;
  Rows rows{{"encoding"}};
  for (const Codec codec : kCodecs) rows[0].emplace_back(name_of(codec));
  for (const BlockEncoding encoding : kBlockEncodings) {
    rows.push_back({std::string(name_of(encoding))});
    for (const Codec codec : kCodecs)
      rows.back().push_back(format_bytes(stored.codec_sizes->at(codec, encoding)));
  }
  page.line().table(rows, "lrrrrr").line();
}

// Each file's fixed cost is left out of the shares, since it counts for nothing at a real size.
std::string describe_parts(const Stored::Family& stored) {
  ByteParts parts = stored.parts;
  parts.overhead -= stored.fixed_bytes;
  const auto share = [&](int64_t part) {
    return 100.0 * static_cast<double>(part) / static_cast<double>(parts.total());
  };
  return fmt::format("key {:.0f}%, names {:.0f}%, values {:.0f}%, overhead {:.0f}%; {} uncompressed",
                     share(parts.key), share(parts.names), share(parts.values), share(parts.overhead),
                     format_bytes(stored.parts.total()));
}

std::string describe_outlook(const Family& family, const Estimate::Family& outlook) {
  const RetentionRules rules = retention_rules(family);
  const std::string daily = format_bytes(outlook.bytes_per_day) + " a day";
  if (outlook.steady_bytes)
    return fmt::format("{}; steady at {} after {}", daily, format_bytes(*outlook.steady_bytes),
                       format_duration(rules.ttl_ms));
  if (rules.ttl_ms == 0) return daily + "; with no TTL, nothing expires";
  return fmt::format("{}; MIN_VERSIONS keeps the newest {} of each column for ever", daily,
                     rules.min_versions == 1 ? "version" : format_count(rules.min_versions, "version"));
}

void write_storage(const Review& review, bool detail, Page& page) {
  const Forecast& forecast = *review.replay->forecast;
  const std::vector<Family>& families = review.table.families;
  page.gap().add("Storage", Style::bold).line(": the sample's cells");
  for (size_t i = 0; i < families.size(); ++i) {
    const Stored::Family& stored = review.replay->stored->families[i];
    const std::string name = "family " + families[i].name;
    if (stored.files == 0) {
      page.item(name, "no cells");
      continue;
    }
    const Codec codec = hfile_options(families[i]).codec;
    page.item(name, describe_parts(stored) +
                        (codec == Codec::none
                             ? ""
                             : fmt::format("; {} with {}", format_bytes(stored.bytes), name_of(codec))));
    if (declared_codec(families[i]) != name_of(codec)) {
      page.item("note", fmt::format("{} cannot be measured here, so {} stands in",
                                    declared_codec(families[i]), name_of(codec)));
    }
    if (forecast.codecs[i]) write_codecs(families[i], stored, *forecast.codecs[i], detail, page);
  }
  if (review.replay->is_generated)
    page.item("note", "generated values are random, so real ones will compress differently");
}

std::string describe_horizon(const Table& table, const Estimate& estimate) {
  const bool is_loaded = table.workload.backfill.has_value();
  if (!estimate.days) return table.workload.rows > 0 ? "the declared rows" : "the backfill";
  const std::string rate = format_count(*table.workload.rows_per_day, "write") + " a day";
  if (estimate.is_steady)
    return rate + (is_loaded ? ", until the backfill expires" : ", once the TTL holds it steady");
  return fmt::format("{} for {}{}", rate, format_count(*estimate.days, "day"),
                     is_loaded ? ", and the backfill" : "");
}

void write_estimate(const Table& table, const Estimate& estimate, Page& page) {
  page.gap().add("At the declared volume", Style::bold).line(": " + describe_horizon(table, estimate));
  page.item("rows", format_count(estimate.rows));
  page.item("disk", fmt::format("{}{}; {} with replication", format_bytes(estimate.bytes),
                                estimate.is_measured
                                    ? fmt::format(" (from {} to {})", format_bytes(estimate.least_bytes),
                                                  format_bytes(estimate.most_bytes))
                                    : "",
                                format_bytes(estimate.replicated_bytes)));
  for (size_t i = 0; i < table.families.size(); ++i) {
    const Family& family = table.families[i];
    const bool grows =
        !estimate.rows_level_off && (table.workload.writes == Writes::insert || !table.workload.rows);
    if (grows && estimate.families[i].bytes_per_day > 0)
      page.item(table.families.size() > 1 ? "growth of " + family.name : "growth",
                describe_outlook(family, estimate.families[i]));
  }
  if (const std::optional<Estimate::Row>& row = estimate.largest_row) {
    page.item("largest row",
              fmt::format("{} in {}: {}", format_bytes(row->bytes), format_count(row->cells, "cell"),
                          abbreviate(to_string_binary(row->key))));
  }
  for (const std::string& assumption : estimate.assumptions) page.item("assumed", assumption);
}

void write_backfill(const BackfillPlan& plan, Page& page) {
  page.gap().add("Backfill", Style::bold).line(": " + format_count(plan.rows, "row"));
  page.item("advice", fmt::format("{}: {}", plan.prefers_bulk ? "bulk load" : "write online", plan.reason));
  if (const std::optional<OnlineLoad>& online = plan.online) {
    page.item("online",
              fmt::format("{} from a BufferedMutator; WAL {}, flushes {}, compactions {}; {}",
                          format_count(online->requests, "request"), format_bytes(online->wal_bytes),
                          format_bytes(online->flush_bytes), format_bytes(online->compaction_bytes),
                          format_count(online->splits, "split")));
  }
  const BulkLoad& bulk = plan.bulk;
  page.item(
      "bulk load",
      fmt::format("{}, the largest {:.2f} times the mean; {} of HFiles, up to {} for a family of a region "
                  "(limit {}); {}",
                  format_count(bulk.reducers, "reducer"), bulk.reducer_skew, format_bytes(bulk.file_bytes),
                  format_count(bulk.most_files), kMostBulkFiles,
                  bulk.straddling_files == 0 ? "none straddles a boundary"
                                             : fmt::format("{} straddle a boundary, and {} is rewritten",
                                                           format_count(bulk.straddling_files),
                                                           format_bytes(bulk.rewritten_bytes))));
  for (const std::string& caution : plan.cautions) page.item("caution", caution);
  page.item("commands", plan.input);
  for (const std::string& command : plan.commands) page.line("    " + command);
}

}  // namespace

void write_forecast(const Review& review, bool detail, Page& page) {
  const Forecast& forecast = *review.replay->forecast;
  write_reads(review, detail, page);
  write_storage(review, detail, page);
  if (review.plan.estimate) write_estimate(review.table, *review.plan.estimate, page);
  if (detail || declared_writes_per_day(review.table)) write_life(review, detail, page);
  if (forecast.backfill) write_backfill(*forecast.backfill, page);
}

}  // namespace hbplan
