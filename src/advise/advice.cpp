#include "advise/advice.h"

#include <algorithm>

#include "advise/explain.h"
#include "advise/search.h"
#include "base/units.h"
#include "plan/part_order.h"
#include "plan/region_count.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

// A table of one region will split as it grows, so its key must spread writes too.
constexpr int64_t kRegionsInPlaceOfOne = 4;

int64_t region_count(const Table& table, const std::optional<Estimate>& estimate) {
  int64_t regions = table.splits.regions.value_or(std::ssize(table.splits.keys) + 1);
  if (!table.splits.regions && regions < table.cluster.region_servers.value_or(2))
    regions = choose_region_count(table, estimate, std::nullopt, false).regions;
  return regions > 1 ? regions : kRegionsInPlaceOfOne;
}

// The table under another key. Every field that it stored is still stored, in the key or in a cell.
Table with_key(const Table& table, const RowKey& key, int64_t regions) {
  Table changed = table;
  changed.row_key = key;
  changed.splits = {.regions = regions};
  std::vector<FieldId> moved;
  for (FieldId id = 0; id < table.fields.size(); ++id) {
    if (table.row_key.holds(id)) moved.push_back(id);
  }
  for (Family& family : changed.families) {
    if (family.qualifier && key.reads(*family.qualifier)) {
      moved.push_back(*family.qualifier);
      family.qualifier.reset();
    }
    std::erase_if(family.columns, [&](FieldId id) { return holds_whole(key, table.fields, id); });
    std::erase_if(moved, [&](FieldId id) { return contains(family.columns, id); });
  }
  std::vector<FieldId>& columns = changed.families[0].columns;
  std::ranges::copy_if(moved, std::back_inserter(columns), [&](FieldId id) { return !key.holds(id); });
  std::sort(columns.begin(), columns.end());
  // A family whose fields all went into the key would stay empty.
  for (size_t i = changed.families.size(); i-- > 0 && changed.families.size() > 1;) {
    if (changed.families[i].columns.empty() && !changed.families[i].qualifier &&
        !table.families[i].columns.empty())
      changed.families.erase(changed.families.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return changed;
}

double cell_bytes(const Table& table, const Candidate& design, const Profile& profile) {
  const CellLayout layout(table);
  double bytes = layout.bytes_around_cells(design.key_bytes);
  for (const CellLayout::Slot& slot : layout.slots()) {
    bytes += static_cast<double>(table.families[slot.family].name.size() + slot.name.size()) +
             profile.field(slot.field).mean_bytes;
  }
  return bytes;
}

std::string index_name(const Table& table, const Query& query, const std::vector<IndexTable>& others) {
  std::string name = table.name + "_";
  for (const char c : query.name) name += is_letter(c) || is_digit(c) ? c : '_';
  while (std::ranges::any_of(others, [&](const IndexTable& other) { return other.table.name == name; }))
    name += "_2";
  return name;
}

class Advisor {
 public:
  Advisor(const Table& table, Sample& sample, const RuleBook& rules, const AdviceOptions& options)
      : table_(table),
        rules_(rules),
        options_(options),
        profile_(table, sample),
        identity_(find_identity(table, profile_)),
        advice_{.records = profile_.records(),
                .regions = region_count(table, options.estimate),
                .is_generated = sample.is_generated()},
        skews_(table, profile_, advice_.regions, options.limits, sample.options().seed) {}

  Advice advise() {
    Search search(table_, rules_, profile_, identity_, skews_, advice_.regions, options_.exhaustive);
    advice_.candidates = search.best_few();
    Candidate& best = advice_.candidates[0];
    for (Candidate& other : advice_.candidates) other.explanation = explain_against(other, best);
    best.explanation = explain_design(best, table_.fields, search.busiest());
    if (table_.has_key()) {
      advice_.own = search.judge_own();
      advice_.own->explanation = explain_against(*advice_.own, best);
      advice_.keeps_own = search.is_as_good(*advice_.own, best);
      if (advice_.keeps_own) best.label = "best found";
    }
    advice_.table = advice_.keeps_own ? table_ : with_key(table_, best.key, advice_.regions);
    add_indexes();
    add_notes();
    return std::move(advice_);
  }

 private:
  // One index serves the busiest of the queries that need one, and any other that it can.
  void add_indexes() {
    std::vector<Query> waiting;
    advice_.table.queries.clear();
    for (size_t i = 0; i < table_.queries.size(); ++i)
      (advice_.chosen().reads[i].needs_index ? waiting : advice_.table.queries).push_back(table_.queries[i]);
    std::ranges::stable_sort(waiting, std::greater(), rate_of);
    Identity identity = identity_;
    identity.is_closed = false;
    identity.qualifiers.clear();
    while (!waiting.empty()) {
      Table table = advice_.table;
      table.name = index_name(table_, waiting[0], advice_.indexes);
      table.queries = std::exchange(waiting, {});
      Candidate design =
          Search(table, rules_, profile_, identity, skews_, advice_.regions, options_.exhaustive).best();
      for (size_t i = table.queries.size(); i-- > 1;) {
        if (!design.reads[i].needs_index) continue;
        waiting.insert(waiting.begin(), table.queries[i]);
        table.queries.erase(table.queries.begin() + static_cast<std::ptrdiff_t>(i));
        design.reads.erase(design.reads.begin() + static_cast<std::ptrdiff_t>(i));
      }
      design.label = "index";
      design.explanation = explain_design(design, table.fields, 0);
      keep_only_read_columns(table);
      table = with_key(table, design.key, advice_.regions);
      const double ratio =
          cell_bytes(table, design, profile_) / cell_bytes(advice_.table, advice_.chosen(), profile_);
      advice_.indexes.push_back({std::move(table), std::move(design), ratio});
    }
  }

  // An index holds a copy of what its queries read, so that they need no second look-up.
  static void keep_only_read_columns(Table& index) {
    if (std::ranges::any_of(index.queries, [](const Query& query) { return query.columns.empty(); })) return;
    const auto is_unread = [&](FieldId id) {
      return std::ranges::none_of(index.queries, [&](const Query& query) {
        return contains(query.columns, id) || contains(query.equals, id) || query.range == id ||
               (query.order && query.order->field == id);
      });
    };
    for (Family& family : index.families) std::erase_if(family.columns, is_unread);
    const Family first = index.families[0];
    std::erase_if(index.families, [](const Family& family) { return family.columns.empty(); });
    if (index.families.empty()) index.families = {first};
  }

  template <typename... Arguments>
  void note(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    advice_.notes.push_back(fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  // The server skew where this share of the writes stays together, and the rest is even.
  [[nodiscard]] double skew_of_one(double share) const {
    const Placements::Load load{0, share};
    return Placements(advice_.regions, server_count(table_)).skew({&load, 1}, 1);
  }

  // Fixing one value at its source can be much cheaper than a salt that every read pays for.
  void note_busy_value() {
    const Candidate& chosen = advice_.chosen();
    for (size_t i = 0; i < table_.queries.size(); ++i) {
      const std::vector<FieldId>& equals = table_.queries[i].equals;
      if (equals.size() != 1 || chosen.reads[i].needs_index || chosen.reads[i].plan.fan_out == 1) continue;
      const auto [value, share] = profile_.commonest(equals[0]);
      if (!options_.limits.is_hot(skew_of_one(share))) continue;
      return note(
          "{} of {} has {} of the records, and is why reads fan out.{}",
          value.empty() ? "The empty value" : fmt::format("`{}`", abbreviate(value, 40)),
          table_.fields[equals[0]].name, format_percent(share),
          value.empty() ? " Keeping those records in another table would need fewer buckets, or none." : "");
    }
  }

  void add_notes() {
    note_busy_value();
    const auto records = [](int64_t count) { return format_count(static_cast<double>(count), "record"); };
    if (profile_.is_generated())
      note(
          "There is no sample, so these records were made up from the spec. They cannot show busy values or "
          "lost records: confirm the key with --sample.");
    if (identity_.copies > 0)
      note(
          "No key can keep the {} that repeat another in every field. If they matter, give each record a "
          "sequence number.",
          records(identity_.copies));
    if (identity_.inseparable > 0)
      note(
          "No key can keep the {} that differ from another only in a number that is sometimes missing. "
          "Declare it as a string.",
          records(identity_.inseparable));
    std::vector<std::string> added;
    for (const FieldId id : identity_.fields) {
      const auto knows = [&](const Query& query) { return contains(query.equals, id) || query.range == id; };
      if (!table_.row_key.reads(id) && !contains(identity_.qualifiers, id) &&
          std::ranges::none_of(table_.queries, knows))
        added.push_back(table_.fields[id].name);
    }
    if (!advice_.keeps_own && !added.empty())
      note(
          "The key holds {} to tell the sample's records apart. Check that the same fields tell all real "
          "records apart.",
          list_in_prose(added));
    if (!advice_.chosen().is_even) {
      const double share = static_cast<double>(profile_.groups(identity_.fields).largest) /
                           static_cast<double>(profile_.counted());
      const double floor = skew_of_one(share);
      if (options_.limits.is_hot(floor)) {
        note(
            "No key can be even: one row takes {} of the writes and a row is never divided, so the server "
            "skew on "
            "{} regions is at least {:.2f}.",
            format_percent(share), advice_.regions, floor);
      } else {
        note(
            "No key that was tried is even on {} regions with reads of few enough scans. Fewer regions need "
            "fewer buckets: try --regions.",
            advice_.regions);
      }
    }
    if (!advice_.indexes.empty()) {
      note(
          "The writes to a table and to its index are not atomic: retry until both succeed, and let readers "
          "expect a gap.{}",
          identity_.is_closed
              ? " When an indexed field changes, the writer must also delete the old index row."
              : "");
    }
    if (profile_.counted() < profile_.records())
      note("Lost records were looked for among the first {}.", records(profile_.counted()));
    if (table_.queries.empty()) note("The spec has no `queries`, so only writes were weighed.");
  }

  const Table& table_;
  const RuleBook& rules_;
  const AdviceOptions& options_;
  Profile profile_;
  Identity identity_;
  Advice advice_;
  WriteSkew skews_;
};

}  // namespace

Advice advise(const Table& table, Sample& sample, const RuleBook& rules, const AdviceOptions& options) {
  return Advisor(table, sample, rules, options).advise();
}

}  // namespace hbplan
