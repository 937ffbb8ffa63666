#include "spec/write_spec.h"

#include "base/units.h"
#include "spec/yaml_tree.h"

namespace hbplan {
namespace {

// The keys of one map, which can be written on one line or as an indented block.
class Map {
 public:
  void add(std::string_view key, std::string_view yaml) {
    entries_.push_back(fmt::format("{}:{}{}", key, yaml.starts_with('\n') ? "" : " ", yaml));
  }
  template <typename T>
  void add_if(bool condition, std::string_view key, const T& value) {
    if (condition) add(key, fmt::format("{}", value));
  }
  template <typename T>
  void add_if_set(std::string_view key, const std::optional<T>& value) {
    if (value) add(key, fmt::format("{}", *value));
  }
  template <typename Enum>
  void add_unless(Enum usual, std::string_view key, Enum value) {
    if (value != usual) add(key, name_of(value));
  }

  [[nodiscard]] size_t size() const { return entries_.size(); }
  [[nodiscard]] std::string flow() const { return "{" + join(entries_, ", ") + "}"; }
  [[nodiscard]] std::string block() const {
    return entries_.empty() ? "{}" : replace_all("\n" + join(entries_, "\n"), "\n", "\n  ");
  }
  [[nodiscard]] std::string document() const { return join(entries_, "\n") + "\n"; }

 private:
  std::vector<std::string> entries_;
};

std::string bytes_scalar(ByteView bytes) { return yaml_scalar(to_string_binary(bytes)); }

std::string list_of(const std::vector<std::string>& texts) {
  std::vector<std::string> scalars;
  for (const std::string& text : texts) scalars.push_back(yaml_scalar(text));
  return "[" + join(scalars, ", ") + "]";
}

std::string list_of(const std::vector<FieldId>& ids, const Fields& fields) {
  std::vector<std::string> names;
  for (const FieldId id : ids) names.push_back(fields[id].name);
  return list_of(names);
}

// In the largest unit that divides it.
std::string with_unit(int64_t value, std::initializer_list<std::pair<int64_t, std::string_view>> units) {
  for (const auto& [size, unit] : units) {
    if (value > 0 && value % size == 0) return fmt::format("{}{}", value / size, unit);
  }
  return std::to_string(value);
}

std::string size_scalar(int64_t bytes) {
  return with_unit(bytes, {{kGiB, "GB"}, {kMiB, "MB"}, {kKiB, "KB"}});
}

std::string duration_scalar(int64_t ms) {
  return with_unit(ms, {{kDayMs, "d"}, {kHourMs, "h"}, {kMinuteMs, "min"}, {kSecondMs, "s"}, {1, "ms"}});
}

std::string write_kind(const FieldPart& part, const Fields& fields) {
  Map map;
  map.add("field", yaml_scalar(fields[part.field].name));
  map.add_if(part.truncate_ms > 0, "truncate", duration_scalar(part.truncate_ms));
  if (part.format) map.add("format", yaml_scalar(part.format->text()));
  map.add_unless(TimeUnit::ms, "unit", part.unit);
  map.add_if(part.descending, "descending", true);
  map.add_if_set("from", part.from);
  map.add_unless(NumberEncoding::text, "encoding", part.encoding);
  map.add_if_set("pad", part.pad);
  map.add_if(part.reverse, "reverse", true);
  return map.size() == 1 ? yaml_scalar(fields[part.field].name) : map.flow();
}

std::string write_kind(const LiteralPart& literal, const Fields& /*fields*/) {
  Map map;
  map.add("literal", bytes_scalar(literal.bytes));
  return map.flow();
}

std::string write_kind(const HashPart& hash, const Fields& fields) {
  Map map;
  map.add("hash", list_of(hash.fields, fields));
  map.add_unless(HashAlgorithm::murmur3, "algorithm", hash.algorithm);
  map.add_unless(HashEncoding::hex, "encoding", hash.encoding);
  map.add("length", std::to_string(hash.length));
  return map.flow();
}

std::string write_kind(const SaltPart& salt, const Fields& fields) {
  Map map;
  map.add("salt", list_of(salt.fields, fields));
  map.add("buckets", std::to_string(salt.buckets));
  map.add_unless(SaltAlgorithm::murmur3, "algorithm", salt.algorithm);
  map.add_if(salt.algorithm == SaltAlgorithm::java, "sign", name_of(salt.sign));
  map.add_unless(salt.algorithm == SaltAlgorithm::phoenix ? SaltEncoding::byte : SaltEncoding::decimal,
                 "encoding", salt.encoding);
  map.add_if_set("pad", salt.pad);
  return map.flow();
}

void write_attributes(const Attributes& attributes, Map& map) {
  for (const Attribute& attribute : attributes.all()) {
    const std::string name = to_lower(attribute.definition->name);
    const ValueType type = attribute.definition->type;
    const int64_t number = parse_integer(attribute.value).value_or(0);
    if (type == ValueType::ttl && number > 0) {
      map.add(name, number == kForever ? "forever" : duration_scalar(number * kSecondMs));
    } else if (type == ValueType::size) {
      map.add(name, size_scalar(number));
    } else {
      const bool is_text = type == ValueType::text || !attribute.definition->choices.empty();
      map.add(name, is_text ? yaml_scalar(attribute.value) : attribute.value);
    }
  }
  for (const auto& [name, settings] :
       {std::pair{"configuration", &attributes.configuration}, {"metadata", &attributes.metadata}}) {
    Map inner;
    for (const Setting& setting : *settings) inner.add(yaml_scalar(setting.name), yaml_scalar(setting.value));
    map.add_if(inner.size() > 0, name, inner.block());
  }
}

std::string write_families(const Table& table) {
  Map families;
  for (const Family& family : table.families) {
    Map map;
    const Table without_columns{
        .fields = table.fields, .row_key = table.row_key, .families = {{.qualifier = family.qualifier}}};
    const bool is_default = table.families.size() == 1 && family.columns == unplaced_fields(without_columns);
    map.add_if(!is_default && !table.fields.empty(), "columns", list_of(family.columns, table.fields));
    if (family.qualifier) map.add("qualifier", yaml_scalar(table.fields[*family.qualifier].name));
    write_attributes(family.attributes, map);
    families.add(yaml_scalar(family.name), map.block());
  }
  return families.block();
}

std::string write_splits(const Splits& splits) {
  if (splits.kind == Splits::Kind::none) return "none";
  if (splits.kind == Splits::Kind::unknown) return "unknown";
  Map map;
  map.add_if(splits.kind == Splits::Kind::algorithm, "algorithm", name_of(splits.algorithm));
  if (splits.kind != Splits::Kind::keys) {
    map.add_if_set("regions", splits.regions);
    return map.flow();
  }
  std::vector<std::string> keys;
  for (const SplitKey& key : splits.keys) keys.push_back(bytes_scalar(key.bytes));
  const std::string one_line = "[" + join(keys, ", ") + "]";
  map.add("keys", one_line.size() <= 100 ? one_line : "\n  - " + join(keys, "\n  - "));
  return map.block();
}

std::string write_query(const Query& query, const Fields& fields) {
  Map map;
  map.add_if(!query.equals.empty(), "equals", list_of(query.equals, fields));
  if (query.range) map.add("range", yaml_scalar(fields[*query.range].name));
  if (query.order) {
    map.add("order", fmt::format("{{{}: {}}}", yaml_scalar(fields[query.order->field].name),
                                 query.order->descending ? "desc" : "asc"));
  }
  map.add_if_set("limit", query.limit);
  map.add_if(!query.columns.empty(), "columns", list_of(query.columns, fields));
  map.add_if(query.versions != 1, "versions", query.versions);
  map.add_if_set("per_second", query.per_second);
  return map.flow();
}

Map write_generation(const Generation& generation, const Fields& fields) {
  Map map, distributions;
  map.add_if_set("records", generation.records);
  if (generation.span_ms) map.add("span", duration_scalar(*generation.span_ms));
  for (const FieldDistribution& field : generation.fields) {
    Map keys;
    keys.add("distribution", name_of(field.kind));
    keys.add_if(field.exponent != FieldDistribution().exponent, "exponent", field.exponent);
    keys.add_if(field.kind == Distribution::hotspot, "hot_values", field.hot_values);
    keys.add_if(field.kind == Distribution::hotspot, "hot_records", field.hot_records);
    distributions.add(yaml_scalar(fields[field.field].name),
                      keys.size() == 1 ? std::string(name_of(field.kind)) : keys.flow());
  }
  map.add_if(distributions.size() > 0, "fields", distributions.block());
  if (const std::optional<Burst>& burst = generation.burst) {
    Map keys;
    keys.add_if(burst->at_ms > 0, "at", duration_scalar(burst->at_ms));
    keys.add("lasts", duration_scalar(burst->lasts_ms));
    keys.add("times", fmt::format("{}", burst->times));
    if (burst->field) keys.add("field", yaml_scalar(fields[*burst->field].name));
    map.add("burst", keys.flow());
  }
  return map;
}

Map write_workload(const Workload& workload, const Fields& fields) {
  Map map;
  map.add_if(!workload.sample.empty(), "sample", yaml_scalar(workload.sample));
  map.add_if(!workload.sample_columns.empty(), "sample_columns", list_of(workload.sample_columns));
  if (workload.time) map.add("time", yaml_scalar(fields[*workload.time].name));
  if (workload.timestamp) map.add("timestamp", write_kind(workload.timestamp->value, fields));
  map.add_unless(Writes::insert, "writes", workload.writes);
  map.add_if_set("rows_per_day", workload.rows_per_day);
  map.add_if_set("rows", workload.rows);
  map.add_if_set("row_bytes", workload.row_bytes);
  if (workload.access) map.add("access", name_of(*workload.access));
  if (workload.operation) map.add("operation", yaml_scalar(fields[*workload.operation].name));
  map.add_if_set("batch", workload.batch);
  map.add_if_set("days", workload.days);
  const Map generation = write_generation(workload.generate, fields);
  map.add_if(generation.size() > 0, "generate", generation.block());
  if (workload.backfill) {
    Map backfill;
    backfill.add("rows", fmt::format("{}", workload.backfill->rows));
    backfill.add_if_set("files", workload.backfill->files);
    map.add("backfill", backfill.flow());
  }
  return map;
}

Map write_cluster(const Cluster& cluster) {
  Map map;
  map.add_if_set("region_servers", cluster.region_servers);
  if (cluster.heap) map.add("heap", size_scalar(*cluster.heap));
  map.add_if(cluster.memstore_fraction != Cluster().memstore_fraction, "memstore_fraction",
             cluster.memstore_fraction);
  map.add_if(cluster.replication != Cluster().replication, "replication", cluster.replication);
  return map;
}

}  // namespace

std::string write_field(const Field& field) {
  Map map;
  map.add("type", name_of(field.type));
  if (field.time_pattern) {
    map.add("format", yaml_scalar(field.time_pattern->text()));
  } else {
    map.add_unless(TimeFormat::automatic, "format", field.time_format);
  }
  for (const auto& [name, bound] : {std::pair{"min", field.min}, {"max", field.max}}) {
    if (bound)
      map.add(name,
              field.type == FieldType::time ? yaml_scalar(format_time(*bound)) : std::to_string(*bound));
  }
  if (field.min_length == field.max_length) {
    map.add_if_set("length", field.max_length);
  } else {
    map.add_if_set("min_length", field.min_length);
    map.add_if_set("max_length", field.max_length);
  }
  map.add_unless(Alphabet::text, "alphabet", field.alphabet);
  map.add_if(!field.prefix.empty(), "prefix", yaml_scalar(field.prefix));
  map.add_if(!field.values.empty(), "values", list_of(field.values));
  map.add_if_set("distinct", field.distinct);
  map.add_if_set("increasing", field.increasing);
  return map.size() == 1 ? std::string(name_of(field.type)) : map.flow();
}

std::string write_part(const KeyPart& part, const Fields& fields) {
  return part.ask([&](const auto& kind) { return write_kind(kind, fields); });
}

std::string write_spec(const Table& table) {
  Map spec, fields, key, options, queries;
  spec.add("table", yaml_scalar(table.name));
  spec.add_if(table.hbase != HBaseVersion(), "hbase", '"' + table.hbase.text() + '"');
  for (const Field& field : table.fields) fields.add(yaml_scalar(field.name), write_field(field));
  spec.add_if(fields.size() > 0, "fields", fields.block());

  std::string parts;
  for (const KeyPart& part : table.row_key.parts) parts += "\n  - " + write_part(part, table.fields);
  key.add_if(!table.row_key.separator.empty(), "separator", bytes_scalar(table.row_key.separator));
  key.add("parts", parts);
  spec.add_if(table.has_key(), "row_key", key.block());

  spec.add("families", write_families(table));
  write_attributes(table.options, options);
  spec.add_if(options.size() > 0, "options", options.block());
  spec.add_if(table.splits.kind != Splits::Kind::planned || table.splits.regions, "splits",
              write_splits(table.splits));
  for (const Query& query : table.queries)
    queries.add(yaml_scalar(query.name), write_query(query, table.fields));
  spec.add_if(queries.size() > 0, "queries", queries.block());
  const Map workload = write_workload(table.workload, table.fields), cluster = write_cluster(table.cluster);
  spec.add_if(workload.size() > 0, "workload", workload.block());
  spec.add_if(cluster.size() > 0, "cluster", cluster.flow());
  return spec.document();
}

}  // namespace hbplan
