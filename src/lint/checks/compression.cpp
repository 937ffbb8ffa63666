#include "base/units.h"
#include "lint/checks.h"

namespace hbplan {
namespace {

// Why the data counts as cold; empty if it does not, or nothing says.
std::string coldness(const Check& check) {
  const Table& table = check.table;
  if (table.workload.access) return table.workload.access == Access::cold ? "`access` is cold" : "";
  double reads = 0;
  for (const Query& query : table.queries) {
    if (!query.per_second) return "";
    reads += *query.per_second;
  }
  const double bytes = expected_bytes(check.plan).value_or(0);
  const bool is_cold = !table.queries.empty() &&
                       reads < check.threshold("fast-codec-on-cold-data", "reads_per_second") && bytes > 0 &&
                       bytes >= check.threshold("fast-codec-on-cold-data", "gigabytes") * kGiB;
  return is_cold ? fmt::format("about {} on disk is read {} times a second",
                               format_bytes(check.plan.estimate->bytes), reads)
                 : "";
}

std::string setup_for(std::string_view codec, HBaseVersion version) {
  if (codec == "ZSTD") {
    return version < HBaseVersion{2, 5} ? "it needs Hadoop's native library, built with zstd"
                                        : "it needs Hadoop's native zstd, or `hbase.io.compress.zstd.codec` "
                                          "set to org.apache.hadoop.hbase.io.compress.zstd.ZstdCodec";
  }
  if (codec == "LZO")
    return "it needs the separate hadoop-lzo library, or from 2.5 `hbase.io.compress.lzo.codec` set to the "
           "aircompressor class";
  return codec == "LZMA" ? "HBase has the name but no longer ships the codec" : "";
}

void check_family(const Check& check, const Family& family) {
  const Table& table = check.table;
  const std::string_view codec = family.attributes.text("COMPRESSION");
  const Span span = family.attributes.span("COMPRESSION");
  if (const std::string cold = codec == "SNAPPY" || codec == "LZ4" ? coldness(check) : ""; !cold.empty()) {
    check.report({.rule = "fast-codec-on-cold-data",
                  .span = span,
                  .message = fmt::format("{} spends disk on speed that cold data does not need", codec),
                  .proof = {cold}});
  }
  if (const std::string setup = setup_for(codec, table.hbase); !setup.empty()) {
    check.report({.rule = "codec-needs-setup",
                  .span = span,
                  .message = fmt::format("{} works only on a cluster that is set up for it", codec),
                  .proof = {setup}});
  }
}

}  // namespace

void check_compression(const Check& check) {
  for (const Family& family : check.table.families) check_family(check, family);
}

}  // namespace hbplan
