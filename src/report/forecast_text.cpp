#include "report/forecast_text.h"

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
  page.gap()
      .add("Reads", Style::bold)
      .add(": each query on the sample's rows, with arguments drawn from its records");
  page.line(forecast.excerpt_share < 1
                ? fmt::format(" ({} of them, scaled up)", format_percent(forecast.excerpt_share))
                : "");
  Rows rows{{"query", "regions", "rows read", "returned", "rows per row", "blocks per row"}};
  for (const QueryCost& cost : forecast.reads.queries) {
    const bool finds = cost.rows_returned > 0;
    rows.push_back({review.table.queries[cost.query].name, format_mean(cost.regions),
                    format_mean(cost.rows_read), format_mean(cost.rows_returned),
                    finds ? format_mean(cost.rows_per_row()) : "",
                    finds ? format_mean(cost.blocks_per_row()) : ""});
  }
  page.table(rows, "lrrrrr");
  if (detail &&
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

std::string describe_outlook(const Family& family, const FamilyOutlook& outlook) {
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
  const Workload& workload = review.table.workload;
  const bool is_updated = workload.writes == Writes::upsert;
  page.heading("Storage");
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
    if (forecast.disk && forecast.disk->families[i].bytes_per_day > 0 && !(is_updated && workload.rows))
      page.item("growth", describe_outlook(families[i], forecast.disk->families[i]));
    if (forecast.codecs[i]) write_codecs(families[i], stored, *forecast.codecs[i], detail, page);
  }
  if (const std::optional<DiskOutlook>& disk = forecast.disk) {
    std::string when = !disk->days       ? "at the declared rows"
                       : disk->is_steady ? "once steady"
                                         : "after " + format_count(*disk->days, "day");
    if (disk->days && review.table.workload.backfill) when += " and the backfill";
    if (disk->is_steady && disk->days && review.table.workload.backfill) when = "until the backfill expires";
    page.item("disk", fmt::format("{} with replication, {} without, {}", format_bytes(disk->replicated_bytes),
                                  format_bytes(disk->bytes), when));
  }
  if (forecast.disk && is_updated && !workload.rows &&
      review.replay->stored->overwritten > review.replay->writes() / 10) {
    page.item("assumed", "new rows keep coming as in the sample; `workload.rows` puts a bound on them");
  }
  if (review.replay->is_generated)
    page.item("note", "generated values are random, so real ones will compress differently");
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
  if (detail || declared_writes_per_day(review.table)) write_life(review, detail, page);
  if (forecast.backfill) write_backfill(*forecast.backfill, page);
}

}  // namespace hbplan
