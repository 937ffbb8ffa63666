#include "spec/read_spec.h"

#include <algorithm>
#include <limits>

#include "base/files.h"
#include "base/inputs.h"
#include "base/units.h"
#include "spec/read_key.h"
#include "spec/read_scenario.h"
#include "spec/splits_file.h"

namespace hbplan {
namespace {

using Kind = YamlNode::Kind;

std::optional<int64_t> read_ttl(const YamlValue& value) {
  if (equal_ignoring_case(value.is(Kind::scalar) ? *value.text() : "", "forever")) return kForever;
  const std::optional<int64_t> duration = value.duration_ms(YamlValue::kLeast);
  if (!duration) return std::nullopt;
  if (*duration % kSecondMs == 0 && std::abs(*duration / kSecondMs) <= kForever) return *duration / kSecondMs;
  value.reject(fmt::format("a TTL is whole seconds up to {} (68 years), and this is {}", kForever,
                           format_duration(*duration)),
               "a bare number is seconds, not milliseconds: write it with a unit, such as 30d");
  return std::nullopt;
}

std::vector<Setting> read_settings(const YamlValue& value) {
  std::vector<Setting> settings;
  for (const YamlValue& entry : value.entries()) {
    if (const auto text = entry.text()) settings.push_back({entry.name(), *text, entry.span()});
  }
  return settings;
}

void read_attributes(YamlSection& section, Level level, Attributes& attributes) {
  static const std::vector<std::string> lower_case_names = [] {
    std::vector<std::string> names;
    for (const AttributeDefinition& definition : attribute_definitions())
      names.push_back(to_lower(definition.name));
    return names;
  }();
  for (size_t i = 0; i < lower_case_names.size(); ++i) {
    const AttributeDefinition& definition = attribute_definitions()[i];
    if (definition.level != level) {
      section.belongs_elsewhere(lower_case_names[i],
                                level == Level::family
                                    ? "it is an attribute of the table: move it under `options`"
                                    : "it is an attribute of a family: move it under `families`");
      continue;
    }
    const YamlValue value = section[lower_case_names[i]];
    if (const auto text = read_attribute_value(definition, value))
      attributes.set({&definition, *text, value.name_span(), value.span()});
  }
  attributes.configuration = read_settings(section["configuration"]);
  attributes.metadata = read_settings(section["metadata"]);
}

void read_families(const YamlValue& value, FieldScope& scope, Table& table,
                   std::optional<size_t>& takes_the_rest) {
  const bool names_only = value.is(Kind::list) || value.is(Kind::scalar);
  const std::vector<YamlValue> entries = names_only ? value.items() : value.entries();
  if (value && entries.empty())
    value.reject("a table needs at least one family", "add one, such as `families: {d: {}}`");
  for (const YamlValue& entry : entries) {
    Family family{.name = names_only ? entry.text().value_or("") : entry.name(),
                  .span = names_only ? entry.span() : entry.name_span()};
    bool has_columns = false;
    if (!names_only) {
      entry.section([&](YamlSection& section) {
        has_columns = static_cast<bool>(section["columns"]);
        family.columns = scope.find_all(section["columns"]);
        family.qualifier = scope.find(section["qualifier"]);
        read_attributes(section, Level::family, family.attributes);
      });
    } else if (std::any_of(table.families.begin(), table.families.end(),
                           [&](const Family& f) { return f.name == family.name; })) {
      entry.reject(fmt::format("`{}` is listed twice", family.name), "remove one", "duplicate-key");
    }
    if (!has_columns && !takes_the_rest) takes_the_rest = table.families.size();
    table.families.push_back(std::move(family));
  }
}

void read_split_section(YamlSection& section, Splits& splits, Findings& file_findings) {
  const YamlValue keys = section["keys"], file = section["file"], algorithm = section["algorithm"];
  const YamlValue regions = algorithm ? section.required("regions", "16") : section["regions"];
  if ((keys && file) || ((keys || file) && (algorithm || regions))) {
    return (keys ? keys : file)
        .reject("the splits are given in two ways",
                "keep one of `keys`, `file`, `regions`, or `algorithm` with `regions`");
  }
  splits.regions = regions.integer(algorithm ? 2 : 1, kMaxRegions);
  splits.algorithm = algorithm.choice<SplitAlgorithm>().value_or(splits.algorithm);
  if (algorithm) splits.kind = Splits::Kind::algorithm;
  if (keys || file) splits.kind = Splits::Kind::keys;
  for (const YamlValue& key : keys.items()) {
    if (const auto bytes = key.bytes()) splits.keys.push_back({*bytes, key.span()});
  }
  if (splits.keys.size() >= kMaxRegions)
    keys.reject(fmt::format("these keys make more than the limit of {} regions", format_count(kMaxRegions)),
                "use fewer");
  splits.file = file.text().value_or("");
  if (splits.file.empty()) return;
  try {
    splits.keys =
        read_splits_file(read_source(path_beside(file.span().file->path(), splits.file)), file_findings);
  } catch (const Error& error) {
    file.reject(error.what(), "the path is relative to the spec");
  }
}

Splits read_splits(const YamlValue& value, Findings& file_findings) {
  Splits splits{.span = value.span()};
  if (value.is(Kind::scalar)) {
    const std::string word = to_lower(*value.text());
    splits.kind = word == "unknown" ? Splits::Kind::unknown : Splits::Kind::none;
    if (word != "none" && word != "unknown")
      value.reject(fmt::format("`{}` is not a way to split", abbreviate(word)),
                   "write `{regions: 16}`, `{keys: [...]}`, `{file: PATH}` or `none`");
  } else {
    value.section([&](YamlSection& section) { read_split_section(section, splits, file_findings); });
  }
  return splits;
}

std::optional<Query::Order> read_order(const YamlValue& value, FieldScope& scope) {
  if (value.is(Kind::scalar)) {
    const std::optional<FieldId> field = scope.find(value);
    return field ? std::optional(Query::Order{*field, false, value.span()}) : std::nullopt;
  }
  const std::vector<YamlValue> entries = value.entries();
  if (entries.size() > 1)
    value.reject("a query is ordered by one field", "keep the first, such as `{ts: desc}`");
  if (entries.size() != 1) return std::nullopt;
  const std::optional<FieldId> field = scope.find(entries[0].name(), value);
  const std::optional<size_t> direction = entries[0].one_of({"asc", "desc", "ascending", "descending"});
  if (!field || !direction) return std::nullopt;
  return Query::Order{*field, *direction % 2 == 1, value.span()};
}

Query read_query(const YamlValue& value, FieldScope& scope) {
  Query query{.name = value.name(), .span = value.name_span()};
  value.section([&](YamlSection& section) {
    query.equals = scope.find_all(section["equals"]);
    query.range = scope.find(section["range"]);
    query.order = read_order(section["order"], scope);
    query.limit = section["limit"].integer(1);
    query.per_second = section["per_second"].number();
    query.columns = scope.find_all(section["columns"]);
    query.versions = section["versions"].integer(1, kForever).value_or(1);
    if (query.range &&
        std::find(query.equals.begin(), query.equals.end(), *query.range) != query.equals.end()) {
      section["range"].reject(fmt::format("`{}` is in both `equals` and `range`", scope[*query.range].name),
                              "keep one");
    }
  });
  return query;
}

Workload read_workload(const YamlValue& value, FieldScope& scope) {
  Workload workload{.span = value.name_span()};
  value.section([&](YamlSection& section) {
    const auto must_be_number = [&](const YamlValue& where, std::optional<FieldId> id) {
      if (!id || scope[*id].is_number() || !scope.is_sound(*id)) return;
      where.reject(fmt::format("`{}` needs a time, and `{}` has type {}", where.name(), scope[*id].name,
                               name_of(scope[*id].type)),
                   fmt::format("declare `{}: time` under `fields`", scope[*id].name));
    };
    workload.sample = section["sample"].text().value_or("");
    if (!workload.sample.empty()) {
      workload.sample_span = section["sample"].span();
      // No output may replace the sample, even in a command that does not read it.
      protect_input(path_beside(workload.sample_span.file->path(), workload.sample));
    }
    for (const YamlValue& name : section["sample_columns"].items())
      workload.sample_columns.push_back(name.text().value_or(""));
    workload.time = scope.find(section["time"]);
    must_be_number(section["time"], workload.time);
    workload.writes = section["writes"].choice<Writes>().value_or(workload.writes);
    workload.rows_per_day = section["rows_per_day"].number();
    workload.rows = section["rows"].number();
    workload.row_bytes = section["row_bytes"].size();
    workload.access = section["access"].choice<Access>();
    workload.operation = scope.find(section["operation"]);
    if (workload.operation && scope[*workload.operation].type != FieldType::string) {
      section["operation"].reject("`operation` needs a field that says put, delete, get or scan",
                                  "declare the field as a string");
    }
    workload.batch = section["batch"].integer(1);
    workload.days = section["days"].integer(1, 3660);
    workload.generate = read_generation(section["generate"], scope);
    workload.backfill = read_backfill(section["backfill"]);
    const YamlValue timestamp = section["timestamp"];
    if (const std::optional<FieldPart> part = read_field_part(timestamp, scope)) {
      workload.timestamp = {*part, timestamp.span()};
      must_be_number(timestamp, part->field);
    }
  });
  return workload;
}

Spec read_spec(const YamlNode& document) {
  Spec spec;
  Table& table = spec.table;
  Findings file_findings;
  YamlValue(nullptr, &document, spec.findings).section([&](YamlSection& section) {
    const YamlValue name = section.required("table", "ods:user_actions");
    table.name = name.text().value_or("");
    table.span = name.span().or_else(document.span);
    table.hbase = read_hbase_version(section["hbase"]).value_or(table.hbase);
    table.hbase_span = section["hbase"].span();
    FieldScope scope(section["fields"], table.fields);
    table.row_key = read_row_key(section["row_key"], scope);
    std::optional<size_t> takes_the_rest;
    read_families(section.required("families", "{d: {}}"), scope, table, takes_the_rest);
    section["options"].section(
        [&](YamlSection& options) { read_attributes(options, Level::table, table.options); });
    table.splits = read_splits(section["splits"], file_findings);
    for (const YamlValue& query : section["queries"].entries())
      table.queries.push_back(read_query(query, scope));
    table.workload = read_workload(section["workload"], scope);
    table.cluster = read_cluster(section["cluster"]);
    if (takes_the_rest) table.families[*takes_the_rest].columns = unplaced_fields(table);
  });
  spec.is_whole = spec.findings.empty();
  std::stable_sort(spec.findings.begin(), spec.findings.end(),
                   [](const Finding& a, const Finding& b) { return a.span.offset < b.span.offset; });
  spec.findings.insert(spec.findings.end(), file_findings.begin(), file_findings.end());
  for (Finding& finding : spec.findings) finding.table = table.name;
  return spec;
}

}  // namespace

std::optional<std::string> read_attribute_value(const AttributeDefinition& definition,
                                                const YamlValue& value) {
  constexpr int64_t kIntMax = std::numeric_limits<int32_t>::max();
  const auto digits = [](std::optional<int64_t> number) {
    return number ? std::optional(std::to_string(*number)) : std::nullopt;
  };
  switch (definition.type) {
    case ValueType::boolean: {
      const std::optional<bool> flag = value.boolean();
      return flag ? std::optional<std::string>(*flag ? "true" : "false") : std::nullopt;
    }
    case ValueType::int32: return digits(value.integer(-kIntMax - 1, kIntMax));
    case ValueType::int64:
      return digits(definition.name == "MOB_THRESHOLD" ? value.size(0) : value.integer());
    case ValueType::ttl: return digits(read_ttl(value));
    case ValueType::size: return digits(value.size(YamlValue::kLeast));
    case ValueType::text:
      // The shell puts a family's texts in upper case.
      if (definition.level == Level::table) return value.text();
      break;
    case ValueType::choice:
    case ValueType::exact_choice: break;
  }
  // Which choices exist depends on the version, so a rule judges them.
  const std::optional<std::string> text = value.text();
  return text ? std::optional(to_upper(*text)) : std::nullopt;
}

std::optional<HBaseVersion> read_hbase_version(const YamlValue& value) {
  const std::optional<std::string> text = value.text();
  if (!text) return std::nullopt;
  const std::vector<std::string_view> numbers = split(*text, '.');
  const int64_t major = parse_integer(numbers[0]).value_or(0);
  const bool latest = numbers.size() == 1 || equal_ignoring_case(numbers[1], "x");
  const int64_t minor = latest ? (major == 1   ? 7
                                  : major == 2 ? 6
                                               : 0)
                               : parse_integer(numbers[1]).value_or(-1);
  if (major >= 1 && major <= 3 && minor >= 0 && minor < 100)
    return HBaseVersion{static_cast<int>(major), static_cast<int>(minor)};
  value.reject(fmt::format("`{}` is not a known HBase version", abbreviate(*text)),
               "use 1.x, 2.x or 3.x, such as \"2.6\"");
  return std::nullopt;
}

Cluster read_cluster(const YamlValue& value) {
  Cluster cluster{.span = value.name_span()};
  value.section([&](YamlSection& section) {
    cluster.region_servers = section["region_servers"].integer(1, kMaxRegions);
    cluster.heap = section["heap"].size();
    if (cluster.heap && *cluster.heap < 64 * kMiB)
      section["heap"].reject("no region server runs in a heap this small", "add a unit, such as 32GB");
    cluster.memstore_fraction =
        section["memstore_fraction"].number(0.01, 0.8).value_or(cluster.memstore_fraction);
    cluster.replication = section["replication"].integer(1, 512).value_or(cluster.replication);
  });
  return cluster;
}

std::vector<Spec> read_specs(const Source& source) {
  std::vector<Spec> specs;
  for (const YamlNode& document : parse_yaml(source)) specs.push_back(read_spec(document));
  return specs;
}

}  // namespace hbplan
