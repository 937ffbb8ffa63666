// A table as its spec or its DDL describes it, with the place where each thing was written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "key/row_key.h"
#include "spec/attributes.h"
#include "spec/scenario.h"

namespace hbplan {

inline constexpr int64_t kMaxRegions = 100'000;

struct Family {
  std::string name;
  Span span;
  Attributes attributes{Level::family};
  // The fields that become its cells, each under its own name.
  std::vector<FieldId> columns;
  // For wide rows: the field whose value names the cell. With several columns the name is "value:column".
  std::optional<FieldId> qualifier;
};

enum class SplitAlgorithm { hex, decimal, uniform };
template <>
inline const std::vector<std::string_view> kNames<SplitAlgorithm>{"HexStringSplit", "DecimalStringSplit",
                                                                  "UniformSplit"};

struct SplitKey {
  Bytes bytes;
  Span span;
};

struct Splits {
  enum class Kind {
    planned,    // hbplan chooses the keys, for `regions` regions if that is set.
    none,       // One region.
    keys,       // As written: unsorted, and perhaps with empty or repeated keys, which HBase refuses.
    algorithm,  // One of HBase's own, into `regions`.
    unknown,    // `describe` shows none, and not all Ruby can be evaluated.
  };
  Kind kind = Kind::planned;
  std::optional<int64_t> regions;
  std::vector<SplitKey> keys;
  std::string file;  // The SPLITS_FILE that the keys came from, as written.
  SplitAlgorithm algorithm = SplitAlgorithm::hex;
  Span span;
};

struct Query {
  struct Order {
    FieldId field;
    bool descending;
    Span span;
  };

  std::string name;
  Span span;
  std::vector<FieldId> equals;
  std::optional<FieldId> range;  // From a lower bound up to, but not including, an upper one.
  std::optional<Order> order;
  std::optional<int64_t> limit;
  std::optional<double> per_second;
  std::vector<FieldId> columns;  // Those that it reads; none for whole rows.
  int64_t versions = 1;
};

enum class Writes { insert, upsert };
template <>
inline const std::vector<std::string_view> kNames<Writes>{"insert", "upsert"};

enum class Access { hot, cold };
template <>
inline const std::vector<std::string_view> kNames<Access>{"hot", "cold"};

struct Workload {
  // The writer sets each cell's timestamp itself, to this field in this unit or pattern.
  struct Timestamp {
    FieldPart value;
    Span span;
  };

  Span span;
  std::string sample;  // As written, relative to the spec.
  Span sample_span;
  std::vector<std::string> sample_columns;  // For a sample with no header.
  bool lists_keys = false;      // The sample is ready-made row keys, which the only field stands for.
  std::optional<FieldId> time;  // When records arrive; file order if null.
  Writes writes = Writes::insert;
  std::optional<double> rows_per_day;
  std::optional<double> rows;        // How many the table will hold.
  std::optional<int64_t> row_bytes;  // Of a row's values, where there is no sample to measure.
  std::optional<Access> access;
  std::optional<Timestamp> timestamp;
  std::optional<FieldId> operation;  // In a trace: the field that says put, delete, get or scan.
  std::optional<int64_t> batch;      // Writes that the client sends at once.
  std::optional<int64_t> days;       // How many days of growth to simulate.
  Generation generate;               // Used where there is no sample.
  std::optional<Backfill> backfill;
};

struct Cluster {
  std::optional<int64_t> region_servers;
  std::optional<int64_t> heap;
  double memstore_fraction = 0.4;
  int64_t replication = 3;
  Span span;
};

// The qualifier of a field's cells, or what follows the value of the family's `qualifier` field in it.
std::string qualifier_name(const Family& family, const std::string& field);

struct Table {
  std::string name;  // With its namespace, as written.
  Span span;         // Of the name.
  HBaseVersion hbase;
  Span hbase_span;
  Fields fields;
  RowKey row_key;
  std::vector<Family> families;
  Attributes options{Level::table};
  Splits splits;
  std::vector<Query> queries;
  Workload workload;
  Cluster cluster;
  // A script only alters it, or gives it values that cannot be known: what is not set may not be the default.
  bool is_partial = false;
  bool is_defined_elsewhere = false;  // The script does not create it, so it may have more families.
  bool has_unknown_values = false;    // What the script does to it is not wholly known until it runs.
  std::vector<Removal> deleted_families;
  bool has_known_name = true;  // False for a name such as '$1' in a shell script.

  // "default" if the name has none.
  [[nodiscard]] std::string_view name_space() const;
  [[nodiscard]] std::string_view qualifier() const;
  [[nodiscard]] bool has_key() const { return !row_key.parts.empty(); }
  // The sample as a path from the working directory; empty if there is none.
  [[nodiscard]] std::string sample_path() const;
};

// What a family stores if it names no columns: the fields that neither the key nor another family holds.
std::vector<FieldId> unplaced_fields(const Table& table);

}  // namespace hbplan
