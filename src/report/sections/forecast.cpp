#include "report/sections/forecast.h"

#include <algorithm>

#include "base/expect.h"
#include "base/units.h"
#include "report/sections/growth.h"
#include "report/sections/heatmap.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

// Small means keep their decimals.
std::string format_mean(double mean) {
  return mean >= 100 ? format_count(mean) : mean < 0.001 ? "<0.001" : fmt::format("{:.3g}", mean);
}

void add_reads(const Review& review, bool detail, Document& document) {
  const Forecast& forecast = *review.replay->forecast;
  if (forecast.reads.queries.empty()) return;
  const bool is_scaled = forecast.reads.queries[0].at_volume.has_value();
  Section& section = document.add_section(
      "Reads", fmt::format("each query {}, with arguments drawn from the sample",
                           is_scaled ? "at the declared volume" : "on the sample's rows"));
  if (forecast.reads.load) section.figures.emplace_back(reads_heatmap(review, *forecast.reads.load));
  DataTable table{{{"query", DataTable::Align::left},
                   {"regions"},
                   {"rows read"},
                   {"returned"},
                   {"rows per row"},
                   {"blocks per row"}}};
  for (const QueryCost& cost : forecast.reads.queries) {
    const RowsRead each = cost.at_volume.value_or(cost.in_sample);
    const bool finds = each.returned > 0;
    table.rows.push_back({review.table.queries[cost.query].name, format_mean(cost.regions),
                          format_mean(each.read), format_mean(each.returned),
                          finds ? format_mean(each.per_row()) : "",
                          finds ? format_mean(each.blocks_per_row()) : ""});
  }
  if (is_scaled && std::ranges::any_of(review.queries, [](const QueryPlan& plan) { return !plan.is_get(); }))
    table.notes.items.push_back(
        {"assumed", "a value that comes back in the sample keeps its share of the writes"});
  if ((detail || is_scaled) &&
      std::ranges::any_of(review.table.queries, [](const Query& query) { return query.range.has_value(); })) {
    table.notes.items.push_back(
        {"assumed", fmt::format("a range covers {:.0f}% of its field's values", 100 * kRangeShare)});
  }
  section.add(std::move(table));
}

void add_codecs(const Family& family, const Stored::Family& stored, const CodecAdvice& advice, bool detail,
                Section& section) {
  const HFileOptions own = hfile_options(family);
  const double size = stored.codec_sizes->at(advice.codec, advice.encoding);
  const double change = size / static_cast<double>(stored.bytes) - 1;
  const bool is_own = own.codec == advice.codec && own.encoding == advice.encoding;
  section.item(
      "codec to use",
      fmt::format("{} with {}, {}: {}", name_of(advice.codec),
                  advice.encoding == BlockEncoding::none ? "no encoding" : name_of(advice.encoding),
                  is_own ? "as declared" : fmt::format("{} ({:+.0f}%)", format_bytes(size), 100 * change),
                  advice.reason));
  if (!detail) return;
  DataTable table{.columns = {{"encoding", DataTable::Align::left}}};
  for (const Codec codec : kCodecs) table.columns.push_back({std::string(name_of(codec))});
  for (const BlockEncoding encoding : kBlockEncodings) {
    table.rows.push_back({std::string(name_of(encoding))});
    for (const Codec codec : kCodecs)
      table.rows.back().emplace_back(format_bytes(stored.codec_sizes->at(codec, encoding)));
  }
  section.add(std::move(table));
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

void add_storage(const Review& review, bool detail, Document& document) {
  const Forecast& forecast = *review.replay->forecast;
  const std::vector<Family>& families = review.table.families;
  Section& section = document.add_section("Storage", "the sample's cells");
  for (size_t i = 0; i < families.size(); ++i) {
    const Stored::Family& stored = review.replay->stored->families[i];
    const ByteParts& parts = stored.parts;
    if (parts.total() > 0)
      section.figures.emplace_back(
          FamilyFigure{families[i].name, parts.key, parts.names, parts.values, parts.overhead});
    const std::string name = "family " + families[i].name;
    if (stored.files == 0) {
      section.item(name, "no cells");
      continue;
    }
    const Codec codec = hfile_options(families[i]).codec;
    section.item(name, describe_parts(stored) +
                           (codec == Codec::none
                                ? ""
                                : fmt::format("; {} with {}", format_bytes(stored.bytes), name_of(codec))));
    if (declared_codec(families[i]) != name_of(codec)) {
      section.item("note", fmt::format("{} cannot be measured here, so {} stands in",
                                       declared_codec(families[i]), name_of(codec)));
    }
    if (forecast.codecs[i]) add_codecs(families[i], stored, *forecast.codecs[i], detail, section);
  }
  if (review.replay->is_generated)
    section.item("note", "generated values are random, so real ones will compress differently");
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

void add_estimate(const Table& table, const Estimate& estimate, Document& document) {
  Section& section = document.add_section("At the declared volume", describe_horizon(table, estimate));
  section.item("rows", format_count(estimate.rows));
  section.item("disk", fmt::format("{}{}; {} with replication", format_bytes(estimate.bytes),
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
      section.item(table.families.size() > 1 ? "growth of " + family.name : "growth",
                   describe_outlook(family, estimate.families[i]));
  }
  if (const std::optional<Estimate::Row>& row = estimate.largest_row) {
    section.item("largest row",
                 fmt::format("{} in {}: {}", format_bytes(row->bytes), format_count(row->cells, "cell"),
                             abbreviate(to_string_binary(row->key))));
  }
  for (const std::string& assumption : estimate.assumptions) section.item("assumed", assumption);
}

void add_backfill(const BackfillPlan& plan, Document& document) {
  Section& section = document.add_section("Backfill", format_count(plan.rows, "row"));
  section.item("advice",
               fmt::format("{}: {}", plan.prefers_bulk ? "bulk load" : "write online", plan.reason));
  if (const std::optional<OnlineLoad>& online = plan.online) {
    section.item("online",
                 fmt::format("{} from a BufferedMutator; WAL {}, flushes {}, compactions {}; {}",
                             format_count(online->requests, "request"), format_bytes(online->wal_bytes),
                             format_bytes(online->flush_bytes), format_bytes(online->compaction_bytes),
                             format_count(online->splits, "split")));
  }
  const BulkLoad& bulk = plan.bulk;
  section.item(
      "bulk load",
      fmt::format("{}, the largest {:.2f} times the mean; {} of HFiles, up to {} for a family of a region "
                  "(limit {}); {}",
                  format_count(bulk.reducers, "reducer"), bulk.reducer_skew, format_bytes(bulk.file_bytes),
                  format_count(bulk.most_files), kMostBulkFiles,
                  bulk.straddling_files == 0 ? "none straddles a boundary"
                                             : fmt::format("{} straddle a boundary, and {} is rewritten",
                                                           format_count(bulk.straddling_files),
                                                           format_bytes(bulk.rewritten_bytes))));
  for (const std::string& caution : plan.cautions) section.item("caution", caution);
  section.item("commands", plan.input);
  CodeBlock code;
  for (const std::string& command : plan.commands) code.lines.push_back("    " + command);
  if (!code.lines.empty()) section.add(std::move(code));
}

}  // namespace

void add_forecast(const Review& review, bool detail, Document& document) {
  expect(review.replay && review.replay->forecast);
  const Forecast& forecast = *review.replay->forecast;
  add_reads(review, detail, document);
  add_storage(review, detail, document);
  if (review.plan.estimate) add_estimate(review.table, *review.plan.estimate, document);
  if (detail || declared_writes_per_day(review.table)) add_growth(review, detail, document);
  if (forecast.backfill) add_backfill(*forecast.backfill, document);
}

}  // namespace hbplan
