#include <doctest/doctest.h>

#include "support/replayed.h"
#include "support/sandbox.h"

namespace hbplan {
namespace {

using doctest::Approx;
using testing::has;
using testing::replayed;

// With no codec or bloom filter, a record takes 20 + 32 + 1 + 4 + 143 = 200 bytes, and one more in a file.
std::string spec(const std::string& family, const std::string& workload) {
  return fmt::format(R"(
fields: {{id: {{type: string, length: 32, alphabet: hex}}, body: {{type: string, length: 143}}}}
row_key: {{parts: [id]}}
families: {{d: {{bloomfilter: NONE, {}}}}}
cluster: {{region_servers: 4}}
splits: {{regions: 8}}
workload: {{generate: {{records: 20000}}, {}}})",
                     family, workload);
}

Estimate estimated(const std::string& yaml) { return estimate_from_spec(testing::table_from(yaml)).value(); }

TEST_CASE("disk use follows from a record's bytes, the volume, the TTL and replication") {
  const Forecast growing = *replayed(spec("", "rows_per_day: 1e6"), "").forecast;
  CHECK(estimated(spec("", "rows_per_day: 1e6")).replicated_bytes == 3 * 365 * 200e6);
  CHECK_FALSE(estimated(spec("", "rows_per_day: 1e6")).is_steady);
  CHECK(growing.scale->writes == 365e6);
  CHECK(growing.life->timeline.back().bytes == Approx(365 * 201e6).epsilon(0.01));
  CHECK_FALSE(growing.codecs.at(0));

  const Forecast steady = *replayed(spec("ttl: 30d", "rows_per_day: 1e6"), "").forecast;
  CHECK(estimated(spec("ttl: 30d", "rows_per_day: 1e6")).families[0].steady_bytes == 30 * 200e6);
  // Expired cells wait for a major compaction, for at most ten and a half days.
  CHECK(steady.life->timeline.back().bytes > 29 * 201e6);
  CHECK(steady.life->timeline.back().bytes < 41 * 201e6);
  CHECK_FALSE(estimated(spec("ttl: 30d, min_versions: 1", "rows_per_day: 1e6")).is_steady);
}

TEST_CASE("a table that is written in place stays at its declared rows") {
  std::string csv = "id,body\n";
  for (int i = 0; i < 30'000; ++i) csv += fmt::format("{:016x}{:016},{:143}\n", mix_bits(i % 100 + 1), 0, i);
  const Forecast forecast =
      *replayed(spec("", "writes: upsert, rows: 1e5, rows_per_day: 1e7, days: 30"), csv).forecast;
  double live = 0;
  for (const LifeRegion& region : forecast.life->regions) live += region.live_bytes;
  CHECK(live == Approx(1e5 * 201).epsilon(0.03));
}

TEST_CASE("a few rows that take every write hold no more than their versions") {
  std::string csv = "id,body\n";
  for (int i = 0; i < 6000; ++i) csv += fmt::format("{:032},{:143}\n", i % 3, i);
  const Replay replay =
      replayed(spec("versions: 100000", "writes: upsert, rows_per_day: 1e6, days: 30"), csv);
  CHECK(replay.forecast->life->regions.at(0).live_bytes == Approx(3 * 100'000 * 201).epsilon(0.01));
}

TEST_CASE("a life that the sample cannot stand for is cut short, or left out") {
  const Scale scale = replayed(spec("", "rows_per_day: 1e10"), "").forecast->scale.value();
  CHECK(scale.is_cut_short);
  CHECK(scale.span_ms < 30 * kDayMs);
  CHECK_FALSE(replayed(spec("", "rows_per_day: 1e15"), "").forecast->life);
}

TEST_CASE("a large backfill goes in bulk and a small one online") {
  const BackfillPlan large = replayed(spec("", "backfill: {rows: 1e9}"), "").forecast->backfill.value();
  CHECK(large.prefers_bulk);
  CHECK(large.bulk.most_files == 3);  // 25 GB a region.
  CHECK(large.online->wal_bytes == Approx(204e9).epsilon(0.005));
  CHECK(has(large.commands.at(0), "ImportTsv -Dimporttsv.columns=HBASE_ROW_KEY,d:body "));
  CHECK_FALSE(replayed(spec("", "backfill: {rows: 1e6}"), "").forecast->backfill->prefers_bulk);
  CHECK(has(replayed(spec("", "backfill: {rows: 2e10}"), "").forecast->backfill->reason, "would be refused"));
}

TEST_CASE("ImportTsv's command quotes odd names, and is left out for binary keys") {
  const std::string common =
      "fields: {id: int, \"it's $x\": string}\nsplits: none\nworkload: {backfill: {rows: 9}}\n";
  CHECK(
      has(replayed(common + "row_key: {parts: [id]}", "id,it's $x\n1,a\n").forecast->backfill->commands.at(0),
          R"( '-Dimporttsv.columns=HBASE_ROW_KEY,d:it'\''s $x' )"));
  const Replay binary =
      replayed(common + "row_key: {parts: [{field: id, encoding: int64}]}", "id,it's $x\n1,a\n");
  CHECK(has(binary.forecast->backfill->input, "HFileOutputFormat2"));
  CHECK(binary.forecast->backfill->commands.size() == 1);
}

TEST_CASE("the sizes under other codecs are those that a replay with each would give, on any threads") {
  std::string csv = "id,body\n";
  for (int i = 0; i < 40'000; ++i)
    csv += fmt::format("{:016x}{:016},order {} of shop {}\n", mix_bits(i + 1), i, i % 977, i % 13);
  const CodecSizes sizes = replayed(spec("", ""), csv).stored->families[0].codec_sizes.value();
  const Replay other = replayed(spec("compression: ZSTD, data_block_encoding: FAST_DIFF", ""), csv, 3);
  // Each of the eight files' info shrinks too, which the comparison leaves out.
  CHECK(sizes.at(Codec::zstd, BlockEncoding::fast_diff) == Approx(other.stored->bytes).epsilon(0.02));
  CHECK(replayed(spec("", ""), csv, 3).stored->families[0].codec_sizes->at(Codec::gz, BlockEncoding::diff) ==
        sizes.at(Codec::gz, BlockEncoding::diff));
}

}  // namespace
}  // namespace hbplan
