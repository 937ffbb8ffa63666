#include "report/sections/advice.h"

#include "base/units.h"
#include "key/part_traits.h"
#include "spec/write_spec.h"

namespace hbplan {
namespace {

std::string reading(const ReadEstimate& read) {
  const std::string plan = read.plan.kind == ReadKind::full_scan
                               ? "full scan"
                               : format_count(read.requests, read.plan.is_get() ? "get" : "scan");
  return fmt::format("{}, {}{}", plan, format_count(std::max(read.rows, 1.0), "row"),
                     read.plan.ordering == Ordering::sort ? ", sort" : "");
}

// One column a key, since there may be many queries.
DataTable comparison_table(const std::vector<const Candidate*>& keys) {
  DataTable table{.columns = {{"", DataTable::Align::left}}};
  for (const Candidate* key : keys)
    table.columns.push_back({abbreviate(key->label, 20), DataTable::Align::left});
  const auto add_row = [&](std::string name, const auto& cell) {
    table.rows.push_back({std::move(name)});
    for (const Candidate* key : keys) table.rows.back().emplace_back(cell(*key));
  };
  add_row("server skew", [](const Candidate& key) {
    return fmt::format("{:.2f}{}", key.skew, key.is_even ? "" : " uneven");
  });
  add_row("lost records",
          [](const Candidate& key) { return format_count(static_cast<double>(key.lost_records)); });
  add_row("key bytes", [](const Candidate& key) { return format_count(key.key_bytes); });
  add_row("largest row", [](const Candidate& key) { return format_bytes(key.largest_row); });
  for (size_t i = 0; i < keys[0]->reads.size(); ++i)
    add_row(keys[0]->reads[i].query, [&](const Candidate& key) { return reading(key.reads[i]); });
  return table;
}

std::string queries_of(const IndexTable& index) {
  std::vector<std::string> names;
  for (const Query& query : index.table.queries) names.push_back(query.name);
  return list_in_prose(names);
}

void add_index(const IndexTable& index, int64_t regions, Document& document) {
  Section& section = document.add_section("Index table " + index.table.name);
  section.item("serves", queries_of(index) + ", which the main key cannot");
  section.item("key", describe(index.design.key, index.table.fields)).item("", index.design.explanation);
  section.item("splits", fmt::format("{}, with a server skew of {:.2f}", format_count(regions, "region"),
                                     index.design.skew));
  section.item("adds", fmt::format("one write for each record, and {} to the bytes written",
                                   format_percent(index.bytes_ratio)));
}

CodeBlock row_key_yaml(const Table& table) {
  std::vector<std::string> lines{"  row_key:"};
  const Bytes& separator = table.row_key.separator;
  if (!separator.empty())
    lines.push_back(fmt::format("    separator: '{}'", to_string_binary(separator, "'")));
  lines.emplace_back("    parts:");
  for (const KeyPart& part : table.row_key.parts)
    lines.push_back("      - " + write_part(part, table.fields));
  lines.push_back(fmt::format("  splits: {{regions: {}}}", *table.splits.regions));
  return {std::move(lines)};
}

Summary summarize(const Advice& advice) {
  Summary summary{.table = advice.table.name};
  summary.sentence = !advice.keeps_own        ? "use " + describe(advice.chosen().key, advice.table.fields)
                     : advice.indexes.empty() ? "keep your key. None that was tried is clearly better."
                                              : "keep your key, and add an index table.";
  summary.emphasis = advice.keeps_own ? Summary::Emphasis::good : Summary::Emphasis::strong;
  summary.basis = fmt::format("{} on {}. Skew is measured; rows read are estimates for the sample.",
                              format_count(advice.records, "record"), format_count(advice.regions, "region"));
  return summary;
}

}  // namespace

void add_candidates(const Advice& advice, Document& document) {
  const Fields& fields = advice.table.fields;
  std::vector<const Candidate*> keys;
  if (advice.own) keys.push_back(&*advice.own);
  for (const Candidate& candidate : advice.candidates) {
    if (!advice.own || describe(candidate.key, fields) != describe(advice.own->key, fields) ||
        !advice.keeps_own)
      keys.push_back(&candidate);
  }
  Section& section = document.add_section("Keys");
  for (const Candidate* key : keys)
    section.item(key->label, describe(key->key, fields)).item("", key->explanation);
  section.add(comparison_table(keys));
  for (const IndexTable& index : advice.indexes) add_index(index, advice.regions, document);
}

Document advice_document(const Advice& advice) {
  Document document{.summary = summarize(advice)};
  add_candidates(advice, document);
  if (!advice.notes.empty()) document.add_section("Notes").add(BulletList{advice.notes});
  if (!advice.keeps_own) document.add_section("In the spec").add(row_key_yaml(advice.table));
  return document;
}

void add_advice_briefly(const Advice& advice, Document& document) {
  if (advice.keeps_own && advice.indexes.empty()) return;
  Section& section = document.add_section("Advice");
  if (!advice.keeps_own) {
    const Candidate& best = advice.chosen();
    section.item(advice.own ? "better key" : "key", describe(best.key, advice.table.fields));
    section.item("", fmt::format("{} Server skew {:.2f} on {}.", best.explanation, best.skew,
                                 format_count(advice.regions, "region")));
    if (advice.own) section.item("yours", advice.own->explanation);
  }
  for (const IndexTable& index : advice.indexes)
    section.item("index table", fmt::format("for {}: {}", queries_of(index),
                                            describe(index.design.key, index.table.fields)));
  if (advice.is_generated) section.item("caveat", "This rests on made-up records: confirm it with --sample.");
  section.item("next", "`hbplan advise SPEC -o BEST.yaml` compares the keys and writes the spec");
}

}  // namespace hbplan
