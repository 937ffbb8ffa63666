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
void write_comparison(const std::vector<const Candidate*>& keys, Page& page) {
  std::vector<std::vector<std::string>> rows;
  const auto add_row = [&](std::string name, const auto& cell) {
    rows.push_back({std::move(name)});
    for (const Candidate* key : keys) rows.back().push_back(cell(*key));
  };
  add_row("", [](const Candidate& key) { return abbreviate(key.label, 20); });
  add_row("server skew", [](const Candidate& key) {
    return fmt::format("{:.2f}{}", key.skew, key.is_even ? "" : " uneven");
  });
  add_row("lost records",
          [](const Candidate& key) { return format_count(static_cast<double>(key.lost_records)); });
  add_row("key bytes", [](const Candidate& key) { return format_count(key.key_bytes); });
  add_row("largest row", [](const Candidate& key) { return format_bytes(key.largest_row); });
  for (size_t i = 0; i < keys[0]->reads.size(); ++i)
    add_row(keys[0]->reads[i].query, [&](const Candidate& key) { return reading(key.reads[i]); });
  page.table(rows, std::string(keys.size() + 1, 'l'));
}

std::string queries_of(const IndexTable& index) {
  std::vector<std::string> names;
  for (const Query& query : index.table.queries) names.push_back(query.name);
  return list_in_prose(names);
}

void write_index(const IndexTable& index, int64_t regions, Page& page) {
  page.heading("Index table " + index.table.name);
  page.item("serves", queries_of(index) + ", which the main key cannot");
  page.item("key", describe(index.design.key, index.table.fields)).item("", index.design.explanation);
  page.item("splits", fmt::format("{}, with a server skew of {:.2f}", format_count(regions, "region"),
                                  index.design.skew));
  page.item("adds", fmt::format("one write for each record, and {} to the bytes written",
                                format_percent(index.bytes_ratio)));
}

void write_row_key(const Table& table, Page& page) {
  page.heading("In the spec").line("  row_key:");
  const Bytes& separator = table.row_key.separator;
  if (!separator.empty()) page.line(fmt::format("    separator: '{}'", to_string_binary(separator, "'")));
  page.line("    parts:");
  for (const KeyPart& part : table.row_key.parts) page.line("      - " + write_part(part, table.fields));
  page.line(fmt::format("  splits: {{regions: {}}}", *table.splits.regions));
}

}  // namespace

void write_candidates(const Advice& advice, Page& page) {
  const Fields& fields = advice.table.fields;
  std::vector<const Candidate*> keys;
  if (advice.own) keys.push_back(&*advice.own);
  for (const Candidate& candidate : advice.candidates) {
    if (!advice.own || describe(candidate.key, fields) != describe(advice.own->key, fields) ||
        !advice.keeps_own)
      keys.push_back(&candidate);
  }
  page.heading("Keys");
  for (const Candidate* key : keys)
    page.item(key->label, describe(key->key, fields)).item("", key->explanation);
  write_comparison(keys, page.gap());
  for (const IndexTable& index : advice.indexes) write_index(index, advice.regions, page);
}

void write_advice(const Advice& advice, Page& page) {
  const Fields& fields = advice.table.fields;
  page.add(advice.table.name + ": ", Style::bold);
  if (advice.keeps_own) {
    page.wrapped(advice.indexes.empty() ? "keep your key. None that was tried is clearly better."
                                        : "keep your key, and add an index table.",
                 Style::good);
  } else {
    page.wrapped("use " + describe(advice.chosen().key, fields), Style::bold);
  }
  page.line(fmt::format("{} on {}. Skew is measured; rows read are estimates for the sample.",
                        format_count(advice.records, "record"), format_count(advice.regions, "region")),
            Style::dim);

  write_candidates(advice, page);
  if (!advice.notes.empty()) page.heading("Notes");
  for (const std::string& note : advice.notes) page.add("  - ").wrapped(note);
  if (!advice.keeps_own) write_row_key(advice.table, page);
}

void write_advice_briefly(const Advice& advice, Page& page) {
  if (advice.keeps_own && advice.indexes.empty()) return;
  page.heading("Advice");
  if (!advice.keeps_own) {
    const Candidate& best = advice.chosen();
    page.item(advice.own ? "better key" : "key", describe(best.key, advice.table.fields));
    page.item("", fmt::format("{} Server skew {:.2f} on {}.", best.explanation, best.skew,
                              format_count(advice.regions, "region")));
    if (advice.own) page.item("yours", advice.own->explanation);
  }
  for (const IndexTable& index : advice.indexes)
    page.item("index table",
              fmt::format("for {}: {}", queries_of(index), describe(index.design.key, index.table.fields)));
  if (advice.is_generated) page.item("caveat", "This rests on made-up records: confirm it with --sample.");
  page.item("next", "`hbplan advise SPEC -o BEST.yaml` compares the keys and writes the spec");
}

}  // namespace hbplan
