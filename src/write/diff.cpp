#include "write/diff.h"

#include <algorithm>
#include <map>

#include "base/finding.h"
#include "model/refusals.h"
#include "model/stored_form.h"
#include "spec/builtin_splits.h"
#include "write/key_change.h"
#include "write/write_shell.h"

namespace hbplan {
namespace {

using Kind = PartChanges::Kind;

// Nothing where the planner decides or the source does not say.
std::optional<std::vector<Bytes>> boundaries_of(const Splits& splits) {
  if (splits.kind == Splits::Kind::algorithm) return builtin_splits(splits.algorithm, *splits.regions);
  if (splits.kind == Splits::Kind::planned || splits.kind == Splits::Kind::unknown) return std::nullopt;
  std::vector<Bytes> keys;
  for (const SplitKey& key : splits.keys) keys.push_back(key.bytes);
  std::sort(keys.begin(), keys.end());
  return keys;
}

std::string full_name(const Table& table) {
  return fmt::format("{}:{}", table.name_space(), table.qualifier());
}

class TableComparison {
 public:
  TableComparison(const Table& before, const Table& after)
      : before_(before), after_(after), diff_{.table = before.name} {}

  TableDiff run() {
    if (full_name(before_) != full_name(after_))
      add(Cost::needs_rewrite, fmt::format("the name: {} -> {}", before_.name, after_.name),
          "HBase cannot rename a table: take a snapshot and clone it");
    for (const std::string& change : key_changes(before_, after_))
      add(Cost::needs_rewrite, change, "stored rows keep their old keys: copy them into a new table");
    for (const std::string& change : column_changes(before_, after_))
      add(Cost::needs_rewrite, change, "stored cells stay where they are: copy them");
    for (const PartChanges& part : schema_changes(before_, after_)) add_part(part);
    if (before_.has_unknown_values || after_.has_unknown_values || (before_.is_partial && !after_.is_partial))
      add(Cost::unproven, "the table: not all of it is known",
          "there may be more changes: give `describe` output as OLD, and plain values in NEW");
    compare_splits();
    alter(hashes_);
    if (changes_replicas_ && must_disable_for_replicas(after_.hbase))
      diff_.statements =
          fmt::format("disable {0}\n{1}enable {0}\n", ruby_literal(before_.name), diff_.statements);
    return diff_;
  }

 private:
  void add(Cost cost, std::string what, std::string effect) {
    diff_.changes.push_back({{cost, std::move(effect)}, std::move(what)});
  }

  void alter(const std::vector<std::string>& hashes) {
    if (!hashes.empty())
      diff_.statements += fmt::format("alter {},{}{}\n", ruby_literal(before_.name),
                                      hashes.size() > 1 ? "\n  " : " ", join(hashes, ",\n  "));
  }

  void add_part(const PartChanges& part) {
    for (const Change& change : part.changes) {
      diff_.changes.push_back(change);
      if (change.attribute != nullptr && change.attribute->governs == Governs::region_replicas)
        changes_replicas_ = true;
    }
    const std::string name = "NAME => " + ruby_literal(part.family);
    const auto old = std::ranges::find(before_.families, part.family, &Family::name);
    std::vector<std::string> pairs = shell_pairs(part.edit, after_.hbase);
    if (part.kind == Kind::dropped_family) pairs = {"METHOD => 'delete'"};
    if (part.kind != Kind::options && (!pairs.empty() || old == before_.families.end()))
      pairs.insert(pairs.begin(), name);
    if (!pairs.empty()) hashes_.push_back("{" + join(pairs, ", ") + "}");
    for (const std::string& coprocessor : part.added_coprocessors)
      hashes_.push_back("{'coprocessor' => " + ruby_literal(coprocessor) + "}");
    // The shell sets VERSIONS first, and checks it against the old MIN_VERSIONS.
    if (part.kind == Kind::family && old != before_.families.end() && part.edit.find("VERSIONS") != nullptr &&
        part.edit.number("VERSIONS") < old->attributes.number("MIN_VERSIONS"))
      alter({fmt::format("{{{}, MIN_VERSIONS => {}}}", name, part.edit.number("MIN_VERSIONS"))});
  }

  void compare_splits() {
    const auto old = boundaries_of(before_.splits), fresh = boundaries_of(after_.splits);
    const int64_t from = old ? old->size() + 1 : before_.splits.regions.value_or(0),
                  to = fresh ? fresh->size() + 1 : after_.splits.regions.value_or(0);
    if (from == 0 || to == 0 || (from == to && (!old || !fresh || old == fresh))) return;
    add(Cost::online, from == to ? "the split keys" : fmt::format("the regions: {} -> {}", from, to),
        "no `alter` does this: use `split` and `merge_region`, which depend on the regions of the moment");
  }

  const Table &before_, &after_;
  TableDiff diff_;
  std::vector<std::string> hashes_;
  bool changes_replicas_ = false;
};

TableDiff compare(Table before, Table after) {
  // Both are on one cluster, whatever version the old one was read for.
  before.hbase = after.hbase;
  before = as_stored(std::move(before));
  after = as_stored(std::move(after));
  if (!after.is_partial) return TableComparison(before, after).run();
  const Table changed = with_changes(before, after);
  Findings refusals;
  check_refusals(changed, refusals);
  if (changed.families.empty() && !changed.is_partial)
    refusals.push_back({.span = after.span, .message = "HBase refuses the change: it leaves no family"});
  if (!refusals.empty()) throw Error(refusals);
  return TableComparison(before, changed).run();
}

// A table whose real name is not known would match no other, and would be shown as dropped.
std::map<std::string, const Table*> by_name(const std::vector<Table>& tables) {
  std::map<std::string, const Table*> named;
  for (const Table& table : tables) {
    if (!table.has_known_name) {
      throw Error({.span = table.span,
                   .message = "a table whose name is not known cannot be compared",
                   .help = "write the name out"});
    }
    if (!named.emplace(full_name(table), &table).second) {
      throw Error({.span = table.span,
                   .message = fmt::format("`{}` is given twice", abbreviate(table.name)),
                   .help = "keep one"});
    }
  }
  return named;
}

TableDiff added(const Table& table, const std::function<std::string(const Table&)>& create) {
  if (table.is_partial) {
    throw Error(
        {.span = table.span,
         .message = fmt::format("`{}` is not among the old tables, and too little is known to create it",
                                abbreviate(table.name)),
         .help = "add it to OLD, or give its `create` with plain values"});
  }
  TableDiff diff{table.name, needs_of(as_stored(table)), create(table)};
  diff.changes.push_back({{Cost::online}, "the table: added"});
  return diff;
}

}  // namespace

std::vector<TableDiff> diff_tables(const std::vector<Table>& before, const std::vector<Table>& after,
                                   const std::function<std::string(const Table&)>& create) {
  std::map<std::string, const Table*> gone = by_name(before);
  const std::map<std::string, const Table*> wanted = by_name(after);
  const bool only_changes = std::ranges::any_of(after, &Table::is_defined_elsewhere);
  if (before.size() == 1 && after.size() == 1 && !only_changes)
    gone = {{wanted.begin()->first, before.data()}};
  std::vector<TableDiff> diffs;
  for (const Table& table : after) {
    const auto old = gone.extract(full_name(table));
    diffs.push_back(old ? compare(*old.mapped(), table) : added(table, create));
  }
  if (only_changes) gone.clear();
  for (const auto& [name, table] : gone) {
    diffs.push_back({table->name,
                     {{{Cost::loses_data, "all its rows are deleted"}, "the table: dropped"}},
                     fmt::format("disable {0}\ndrop {0}\n", ruby_literal(table->name))});
  }
  std::erase_if(diffs, [](const TableDiff& diff) { return diff.changes.empty(); });
  for (TableDiff& diff : diffs) std::ranges::stable_sort(diff.changes, std::greater(), &Change::cost);
  return diffs;
}

}  // namespace hbplan
