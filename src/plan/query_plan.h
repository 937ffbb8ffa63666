// How a row key answers a query: which gets or scans, what is left to filter, and in what order rows come.
// The report, the rules, the advisor and generated clients all follow the same plan.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/table.h"

namespace hbplan {

enum class ReadKind { get, multi_get, scan, multi_scan, full_scan };
template <>
inline const std::vector<std::string_view> kNames<ReadKind>{"get", "multi_get", "scan", "multi_scan",
                                                            "full_scan"};

// `merge` interleaves several scans that are each in order.
enum class Ordering { not_asked, free, reverse_scan, merge, sort };
template <>
inline const std::vector<std::string_view> kNames<Ordering>{"not_asked", "free", "reverse_scan", "merge",
                                                            "sort"};

// What a reader puts in its start and stop keys for one part.
enum class PartUse {
  known,        // Its one value.
  each_bucket,  // Every value of a salt or a short hash whose inputs the reader lacks.
  each_period,  // Every time bucket that the range touches.
  bounded,      // The ends of the range.
};

struct QueryPlan {
  // A prefix that other values' rows may start with too.
  struct Overlap {
    size_t part;
    bool terminated;   // It has an end marker, which only a value that holds the marker defeats.
    bool behind_hash;  // The neighbour must also agree in a hash of the field.
  };

  ReadKind kind = ReadKind::full_scan;
  std::vector<PartUse> uses;  // For the first parts of the key. The part after them is where narrowing ends.
  int64_t fan_out = 1;        // Gets or scans, for each period if there are periods.
  int64_t period_ms = 0;      // The length of an `each_period` bucket; 0 if there is none.

  // Conditions that do not narrow the read, or only through a hash.
  std::vector<FieldId> filters;
  // Conditions that narrow it but let a few more rows in: a coarse time, or text that sorts out of turn.
  std::vector<FieldId> edge_filters;
  std::optional<Overlap> overlap;

  Ordering ordering = Ordering::not_asked;
  bool reversed = false;                 // Each scan runs backwards.
  std::optional<size_t> unordered_part;  // With `sort`: the part that rows are ordered by instead, if any.

  // Of the bounded parts: whether their bytes fall as the field grows, and the numbers between which they
  // keep their order. Bounds are clamped to those.
  bool descends = false;
  int64_t least = 0, greatest = 0;

  // Such as "{salt(id) % 8}_{id}_{ts: from}" and "after {salt(id) % 8}_{id}_{ts: to - 1}", where "after"
  // passes every key that starts so. Empty for the table's ends, and `stop` for a get.
  std::string start, stop;

  [[nodiscard]] bool is_get() const { return kind == ReadKind::get || kind == ReadKind::multi_get; }
  [[nodiscard]] bool has(PartUse use) const;
  // Whether the ranges hold the rows asked for and no others, whatever the values.
  [[nodiscard]] bool is_exact() const { return filters.empty() && edge_filters.empty() && !overlap; }
};

QueryPlan plan_query(const RowKey& key, const Fields& fields, const Query& query);
inline QueryPlan plan_query(const Table& table, const Query& query) {
  return plan_query(table.row_key, table.fields, query);
}

// "one get", "16 scans", "one scan for each 1 h of the range", "a full scan".
std::string describe(const QueryPlan& plan);

// Every value of a salt, or of a hash of at most 8 bits, in key order; none for other parts.
std::vector<Bytes> bucket_values(const KeyPart& part);

// Values as the field's text: a string's bytes, an int's digits, a time's epoch milliseconds.
struct QueryArguments {
  std::vector<std::string> equals;  // In the order of Query::equals.
  std::string from, to;
};

// From `start` up to but not including `stop`; an empty `stop` is the table's end. A get's range holds one
// key.
struct KeyRange {
  Bytes start, stop;
};

// In key order, and none if no row can match. Throws Error if that takes more than a million ranges.
std::vector<KeyRange> key_ranges(const RowKey& key, const Fields& fields, const Query& query,
                                 const QueryPlan& plan, const QueryArguments& arguments);

// How far apart to take times so as to meet every value of a time bucket.
int64_t period_step_ms(const FieldPart& part);

// Whether the query asks for cells of the family. One with no `columns` asks for whole rows.
bool reads_family(const Query& query, const Family& family);

}  // namespace hbplan
