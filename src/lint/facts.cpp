#include "lint/facts.h"

#include <algorithm>

#include "base/units.h"
#include "key/part_traits.h"
#include "storage/settings.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

using Value = std::optional<FactValue>;
using enum Fact::Type;

template <typename Number>
Value counted(Number count, const Span& span = {}) {
  return FactValue{"", static_cast<double>(count), span};
}

template <typename Number>
Value counted(std::optional<Number> count, const Span& span = {}) {
  return count ? counted(*count, span) : std::nullopt;
}

Value named(const Table& table, std::string_view text) {
  return table.has_known_name ? Value(FactValue{std::string(text), {}, table.span}) : std::nullopt;
}

Value value_of(const Setting* given, const Table& table) {
  if (given != nullptr) return FactValue{given->value, parse_number(given->value), given->span};
  return table.is_partial ? std::nullopt : Value(FactValue{.is_set = false});
}

// The settings that stand in for an attribute that is left out.
const Setting* setting_for(std::string_view attribute, const Attributes& options) {
  if (attribute == "MAX_FILESIZE") return options.setting("hbase.hregion.max.filesize");
  if (attribute == "MEMSTORE_FLUSHSIZE") return options.setting("hbase.hregion.memstore.flush.size");
  return attribute == "SPLIT_POLICY" ? options.setting("hbase.regionserver.region.split.policy") : nullptr;
}

Value read_attribute(const AttributeDefinition& definition, const Subject& subject) {
  const Attributes& attributes =
      definition.level == Level::family ? subject.family->attributes : subject.table.options;
  if (const Attribute* given = attributes.find(definition.name))
    return FactValue{given->value, parse_integer(given->value), given->span};
  Value value = value_of(setting_for(definition.name, attributes), subject.table);
  if (!value || value->is_set) return value;
  return FactValue{std::string(definition.default_value), parse_integer(definition.default_value), {}, false};
}

Fact attribute_fact(const AttributeDefinition& definition) {
  const ValueType type = definition.type;
  return {to_lower(definition.name),
          definition.level,
          type == ValueType::ttl                                          ? duration
          : type == ValueType::size || definition.name == "MOB_THRESHOLD" ? size
          : type == ValueType::int32 || type == ValueType::int64          ? number
                                                                          : word,
          "",
          [&definition](const Subject& subject) { return read_attribute(definition, subject); },
          &definition};
}

// The sum of `measure` over the queries that read the family. Unknown if none does.
Value over_queries(const Subject& subject, double (*measure)(const Query&, const QueryPlan&)) {
  std::optional<double> sum;
  for (size_t i = 0; i < subject.queries.size(); ++i) {
    const Query& query = subject.table.queries[i];
    if (reads_family(query, *subject.family)) sum = sum.value_or(0) + measure(query, subject.queries[i]);
  }
  return counted(sum);
}

Value versions_read(const Subject& subject) {
  const Query* deepest = nullptr;
  for (const Query& query : subject.table.queries) {
    if (reads_family(query, *subject.family) && (deepest == nullptr || query.versions > deepest->versions))
      deepest = &query;
  }
  return deepest != nullptr ? counted(deepest->versions, deepest->span) : std::nullopt;
}

// The greatest `measure` among the family's columns, at the field that has it.
Value over_columns(const Subject& subject, size_t (*measure)(const Field&)) {
  const Fields& fields = subject.table.fields;
  const std::vector<FieldId>& columns = subject.family->columns;
  const auto most = std::ranges::max_element(columns, {}, [&](FieldId id) { return measure(fields[id]); });
  return most == columns.end() ? std::nullopt : counted(measure(fields[*most]), fields[*most].span);
}

Value largest_value(const Subject& subject) {
  Value largest = over_columns(subject, [](const Field& field) { return field.longest_text().value_or(0); });
  const bool has_unbounded_text = std::ranges::any_of(subject.family->columns, [&](FieldId id) {
    return subject.table.fields[id].type == FieldType::string && !subject.table.fields[id].longest_text();
  });
  // A small bound on one column says nothing about another that has none.
  return has_unbounded_text && largest && largest->number < 100 * kKiB ? std::nullopt : largest;
}

// As RSRpcServices.checkCellSizeLimit counts it: the serialized cell and 4 bytes for its length.
Value largest_cell(const Subject& subject) {
  const Table& table = subject.table;
  const Family& family = *subject.family;
  const Width key = width_of(table.row_key, table.fields);
  const size_t around = 4 + kCellOverhead + std::max<size_t>(key.most.value_or(key.least), 1) +
                        family.name.size() +
                        (family.qualifier ? table.fields[*family.qualifier].longest_text().value_or(0) : 0);
  Value largest;
  const CellLayout layout(table);
  for (const CellLayout::Slot& slot : layout.slots()) {
    const Field& field = table.fields[slot.field];
    if (table.families[slot.family].name != family.name || !field.longest_text()) continue;
    const Value cell = counted(around + slot.name.size() + *field.longest_text(), field.span);
    if (!largest || cell->number > largest->number) largest = cell;
  }
  return largest;
}

std::vector<Fact> table_facts() {
  const auto fact = [](std::string id, Fact::Type type, std::string_view meaning,
                       Value (*read)(const Subject&)) {
    return Fact{std::move(id), Level::table, type, meaning, read};
  };
  // clang-format off
  return {
    fact("table", name, "The table's name, with its namespace as written",
         [](const Subject& s) { return named(s.table, s.table.name); }),
    fact("namespace", name, "`default` if the name has none",
         [](const Subject& s) { return named(s.table, s.table.name_space()); }),
    fact("name", name, "The table's name without its namespace",
         [](const Subject& s) { return named(s.table, s.table.qualifier()); }),
    fact("hbase", version, "The target version",
         [](const Subject& s) { return counted(version_number(s.table.hbase), s.table.hbase_span); }),
    fact("families", number, "How many families there are", [](const Subject& s) {
      const std::vector<Family>& all = s.table.families;
      return all.empty() ? std::nullopt : counted(all.size(), all.back().span);
    }),
    fact("regions", number, "How many regions the table is created with",
         [](const Subject& s) { return counted(region_count(s.table, s.plan), s.table.splits.span); }),
    fact("region_servers", number, "From `cluster`",
         [](const Subject& s) { return counted(s.table.cluster.region_servers); }),
    fact("key_size", size, "A typical row key", [](const Subject& s) {
      const RowKey& key = s.table.row_key;
      return s.table.has_key() ? counted(width_of(key, s.table.fields).typical, key.span) : std::nullopt;
    }),
    fact("rows_per_day", number, "From `workload`",
         [](const Subject& s) { return counted(s.table.workload.rows_per_day); }),
    fact("rows", number, "How many rows the table will hold",
         [](const Subject& s) { return s.plan.estimate ? counted(s.plan.estimate->rows) : std::nullopt; }),
    fact("size", size, "What the table will hold, before compression",
         [](const Subject& s) { return counted(expected_bytes(s.plan)); }),
    fact("disk_size", size, "What the table will take on disk, in one replica",
         [](const Subject& s) { return s.plan.estimate ? counted(s.plan.estimate->bytes) : std::nullopt; }),
    fact("replicated_size", size, "`size` times the file system's replicas", [](const Subject& s) {
      const std::optional<double> bytes = expected_bytes(s.plan);
      return bytes ? counted(*bytes * static_cast<double>(s.table.cluster.replication)) : std::nullopt;
    }),
    fact("flush_size_per_family", size, "MEMSTORE_FLUSHSIZE over the families", [](const Subject& s) {
      const auto families = static_cast<double>(std::max<size_t>(s.table.families.size(), 1));
      return counted(memstore_flush_size(s.table) / families);
    }),
  };
  // clang-format on
}

std::vector<Fact> family_facts() {
  const auto fact = [](std::string id, Fact::Type type, std::string_view meaning,
                       Value (*read)(const Subject&)) {
    return Fact{std::move(id), Level::family, type, meaning, read};
  };
  using Q = const Query&;
  using P = const QueryPlan&;
  // clang-format off
  return {
    fact("family", name, "The family's name",
         [](const Subject& s) { return Value(FactValue{s.family->name, {}, s.family->span}); }),
    fact("family_name_length", number, "In bytes",
         [](const Subject& s) { return counted(s.family->name.size(), s.family->span); }),
    fact("columns", number, "How many fields it stores", [](const Subject& s) {
      return s.family->columns.empty() ? std::nullopt : counted(s.family->columns.size());
    }),
    fact("column_name_length", number, "The longest, in bytes",
         [](const Subject& s) { return over_columns(s, [](const Field& f) { return f.name.size(); }); }),
    fact("largest_value", size, "The greatest length that its fields declare", largest_value),
    fact("largest_cell", size, "The same, with the row key, the column's name and 24 bytes", largest_cell),
    fact("gets", number, "How many of the queries that read it are gets",
         [](const Subject& s) { return over_queries(s, [](Q, P p) { return p.is_get() ? 1.0 : 0.0; }); }),
    fact("column_gets", number, "How many of those name their columns", [](const Subject& s) {
      return over_queries(s, [](Q q, P p) { return p.is_get() && !q.columns.empty() ? 1.0 : 0.0; });
    }),
    fact("gets_per_second", number, "The declared rate of its gets", [](const Subject& s) {
      return over_queries(s, [](Q q, P p) { return p.is_get() ? q.per_second.value_or(0) : 0; });
    }),
    fact("reads_per_second", number, "The declared rate of its reads, full scans apart", [](const Subject& s) {
      return over_queries(s, [](Q q, P p) { return p.kind != ReadKind::full_scan ? q.per_second.value_or(0) : 0; });
    }),
    fact("versions_read", number, "The most versions that a query asks of it", versions_read),
  };
  // clang-format on
}

}  // namespace

std::string Fact::show(const FactValue& value) const {
  if (is_text() || type == setting || !value.number) return value.text.empty() ? "not set" : value.text;
  const auto whole = static_cast<int64_t>(std::clamp(*value.number, -1e15, 1e15));
  if (type == duration) return whole == kForever ? "FOREVER" : format_duration(whole * kSecondMs);
  if (type == version) return fmt::format("{}.{}", whole / 100, whole % 100);
  return type == size ? format_bytes(*value.number) : format_count(*value.number);
}

const std::vector<Fact>& all_facts() {
  static const std::vector<Fact> facts = [] {
    std::vector<Fact> all = table_facts();
    std::ranges::move(family_facts(), std::back_inserter(all));
    std::ranges::transform(attribute_definitions(), std::back_inserter(all), attribute_fact);
    return all;
  }();
  return facts;
}

std::optional<Fact> find_fact(std::string_view id) {
  const size_t dot = id.find('.');
  const std::string_view kind = id.substr(0, dot);
  if (dot != std::string_view::npos && (kind == "setting" || kind == "table_setting")) {
    const Level level = kind == "setting" ? Level::family : Level::table;
    return Fact{std::string(id), level, setting, "",
                [level, key = std::string(id.substr(dot + 1))](const Subject& subject) {
                  const Setting* own =
                      level == Level::family ? subject.family->attributes.setting(key) : nullptr;
                  return value_of(own != nullptr ? own : subject.table.options.setting(key), subject.table);
                }};
  }
  const auto found =
      std::ranges::find_if(all_facts(), [&](const Fact& fact) { return equal_ignoring_case(fact.name, id); });
  return found == all_facts().end() ? std::nullopt : std::optional(*found);
}

std::optional<double> expected_bytes(const Plan& plan) {
  return plan.estimate ? std::optional(plan.estimate->cell_bytes) : std::nullopt;
}

std::optional<size_t> region_count(const Table& table, const Plan& plan) {
  const bool sample_decides = !plan.arithmetic.empty() && !table.workload.sample.empty() &&
                              !(plan.estimate && plan.estimate->is_measured);
  if (plan.is_known() && !sample_decides) return plan.regions.size();
  return table.splits.regions;
}

}  // namespace hbplan
