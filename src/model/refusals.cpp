#include "model/refusals.h"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <utility>

#include "base/units.h"
#include "model/names.h"
#include "model/typed_settings.h"

namespace hbplan {
namespace {

constexpr int64_t kNoLimit = std::numeric_limits<int64_t>::max();

bool contains(const std::vector<std::string_view>& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// Replaces the value inside whatever quotes it has. A value that is computed gets no fix.
std::optional<Fix> replace_value(const Attribute& attribute, std::string_view replacement) {
  if (!attribute.span) return std::nullopt;
  const std::string_view written = attribute.span.text();
  const size_t quote = written.size() == attribute.value.size() + 2 ? 1 : 0;
  if (!equal_ignoring_case(written.substr(quote, written.size() - 2 * quote), attribute.value))
    return std::nullopt;
  const Span inside{attribute.span.file, attribute.span.offset + quote, attribute.value.size()};
  return Fix{.edits = {{inside, std::string(replacement)}}};
}

class RefusalCheck {
 public:
  RefusalCheck(const Table& table, Findings& findings) : table_(table), findings_(findings) {
    const Setting* checks = table.options.setting("hbase.table.sanity.checks");
    checks_sanity_ = checks == nullptr || !equal_ignoring_case(trim(checks->value), "false");
  }

  void run() {
    check_names();
    check_attributes(table_.options);
    check_options();
    for (const Family& family : table_.families) {
      check_attributes(family.attributes);
      check_ranges(family.attributes);
      if (!table_.is_partial) check_combinations(family);
    }
    check_split_keys();
  }

 private:
  Finding& refuse(std::string rule, const Span& span, const std::string& reason, std::string help = "") {
    return findings_.emplace_back(Finding{.rule = std::move(rule),
                                          .span = span.or_else(table_.span),
                                          .message = "HBase refuses the table: " + reason,
                                          .help = std::move(help),
                                          .table = table_.name});
  }

  void check_names() {
    const auto check = [&](auto fault_of, std::string_view kind, std::string_view name, const Span& span,
                           std::string help) {
      if (const std::optional<std::string> fault = fault_of(name, table_.hbase))
        refuse("illegal-name", span, fmt::format("the {} name `{}` {}", kind, abbreviate(name), *fault),
               std::move(help));
    };
    if (table_.has_known_name) {
      check(namespace_name_fault, "namespace", table_.name_space(), table_.span,
            "use letters, digits and `_`");
      check(table_qualifier_fault, "table", table_.qualifier(), table_.span,
            "use letters, digits, `_`, and after the first character `-` and `.`");
    }
    for (const Family& family : table_.families) {
      check(family_name_fault, "family", family.name, family.span,
            "use a short name such as `d`; columns are named when they are written, not here");
    }
  }

  void check_attributes(const Attributes& attributes) {
    for (const Attribute& attribute : attributes.all()) {
      const AttributeDefinition& definition = *attribute.definition;
      if (!definition.exists_in(table_.hbase)) {
        refuse("not-in-version", attribute.name_span,
               fmt::format("{} has no {}: {}", table_.hbase.text(), definition.name,
                           definition.versions.why_not(table_.hbase)));
      } else if (!definition.choices.empty()) {
        check_choice(attribute);
      }
    }
    for (const std::vector<Setting>* settings : {&attributes.configuration, &attributes.metadata}) {
      for (const Setting& setting : *settings) check_setting(setting);
    }
  }

  void check_setting(const Setting& setting) {
    const std::optional<std::string_view> needed = unmet_setting_type(setting, table_.hbase);
    if (!needed) return;
    const std::string reason =
        fmt::format("`{}` must be {}, and is `{}`", setting.name, *needed, abbreviate(setting.value));
    Finding& finding = refuse("bad-setting", setting.span, reason);
    if (!checks_sanity_ || table_.hbase < HBaseVersion{2, 6})
      finding.message = "HBase fails when it reads the setting, as a rule while a region opens: " + reason;
  }

  void check_choice(const Attribute& attribute) {
    const AttributeDefinition& definition = *attribute.definition;
    const std::vector<std::string_view> choices = definition.choices_in(table_.hbase);
    if (contains(choices, attribute.value)) return;
    const bool is_codec = definition.name.starts_with("COMPRESSION");
    const bool is_gzip = is_codec && attribute.value == "GZIP";
    const std::string upper = to_upper(attribute.value);
    const auto elsewhere = std::ranges::find(definition.choices, upper, &AttributeDefinition::Choice::name);
    Finding& finding =
        refuse(is_codec ? "unknown-compression" : "unknown-choice", attribute.span,
               fmt::format("`{}` is not a value of {}", abbreviate(attribute.value), definition.name),
               suggest(upper, choices));
    if (is_gzip || contains(choices, upper)) {
      finding.help =
          is_gzip ? "HBase calls this codec `GZ`" : fmt::format("write it in upper case: `{}`", upper);
      finding.fix = replace_value(attribute, is_gzip ? "GZ" : upper);
    } else if (elsewhere != definition.choices.end()) {
      finding.message +=
          fmt::format(" in {}: {}", table_.hbase.text(), elsewhere->versions.why_not(table_.hbase));
    }
  }

  void require_range(const Attributes& attributes, std::string_view name, int64_t least, int64_t most) {
    const Attribute* attribute = attributes.find(name);
    const int64_t value = attributes.number(name);
    if (attribute == nullptr || (least <= value && value <= most)) return;
    const int64_t limit = value < least ? least : most;
    const bool is_size = attribute->definition->type == ValueType::size;
    const std::string bound =
        fmt::format("{} {}{}", value < least ? "at least" : "at most", limit,
                    is_size ? fmt::format(" ({})", format_bytes(static_cast<double>(limit))) : "");
    refuse("out-of-range", attribute->span, fmt::format("{} is {}, and must be {}", name, value, bound),
           name == "TTL" ? "leave TTL out to keep cells for ever"
           : is_size     ? "a bare number is bytes"
                         : "set it to " + bound);
  }

  void check_options() {
    const Attributes& options = table_.options;
    require_range(options, "REGION_REPLICATION", -kNoLimit, 65536);
    if (!checks_sanity_) return;
    require_range(options, "REGION_REPLICATION", 1, kNoLimit);
    require_size("MAX_FILESIZE", "hbase.hregion.max.filesize", 2 * kMiB);
    require_size("MEMSTORE_FLUSHSIZE", "hbase.hregion.memstore.flush.size", kMiB);
    if (const Attribute* policy = options.find("SPLIT_POLICY")) {
      check_split_policy(*policy);
    } else if (const Setting* setting = options.setting("hbase.regionserver.region.split.policy")) {
      check_split_policy({.value = setting->value, .span = setting->span});
    }
  }

  // The size may come as an attribute or as a setting, and another setting moves its lower limit. The master
  // of 1.x looks at neither setting.
  void require_size(std::string_view name, const std::string& key, int64_t least) {
    const auto setting_for = [&](const std::string& which) {
      return table_.hbase.major >= 2 ? table_.options.setting(which) : nullptr;
    };
    if (const Setting* limit = setting_for(key + ".limit"))
      least = parse_integer(limit->value).value_or(least);
    // Before 2.4 a negative size means the cluster's.
    if (table_.options.number(name) >= 0 || table_.hbase >= HBaseVersion{2, 4})
      require_range(table_.options, name, least, kNoLimit);
    const Setting* setting = setting_for(key);
    if (setting == nullptr || table_.options.find(name) != nullptr) return;
    if (parse_integer(setting->value).value_or(least) < least) {
      refuse("out-of-range", setting->span,
             fmt::format("`{}` is {}, and must be at least {}", key, setting->value, least),
             "the number is bytes");
    }
  }

  void check_split_policy(const Attribute& policy) {
    const std::vector<std::string_view> policies = split_policy_names(table_.hbase);
    const std::string_view name = policy.value;
    const std::string_view last = name.substr(name.rfind('.') + 1);
    const std::string_view package = name.substr(0, name.size() - last.size());
    const bool is_known = contains(policies, last);
    const bool is_wrong = package == kRegionServerPackage
                              ? !is_known
                              : package.empty() || (is_known && package.starts_with("org.apache.hadoop."));
    if (!is_wrong) return;
    const std::string meant =
        fmt::format("{}{}", kRegionServerPackage, nearest_name(last, policies).value_or(policies[0]));
    Finding& finding = refuse("unknown-class", policy.span,
                              fmt::format("it has no split policy `{}`", abbreviate(name, 100)),
                              fmt::format("write the full class name, such as `{}`", meant));
    if (is_known) finding.fix = replace_value(policy, meant);
  }

  void check_ranges(const Attributes& attributes) {
    require_range(attributes, "VERSIONS", 1, kNoLimit);
    require_range(attributes, "DFS_REPLICATION", 0, 32767);
    if (checks_sanity_ || table_.hbase.major == 1)
      require_range(attributes, "REPLICATION_SCOPE", 0, table_.hbase.major == 1 ? 1 : 2);
    if (!checks_sanity_) return;
    require_range(attributes, "TTL", 1, kNoLimit);
    require_range(attributes, "BLOCKSIZE", kKiB, 16 * kMiB);
    require_range(attributes, "MIN_VERSIONS", 0, kNoLimit);
    const int64_t least = attributes.number("MIN_VERSIONS"), most = attributes.number("VERSIONS");
    if (least > most && most >= 1 && (!table_.is_partial || attributes.find("VERSIONS") != nullptr)) {
      refuse("min-versions-above-versions", attributes.span("MIN_VERSIONS"),
             fmt::format("MIN_VERSIONS is {}, above VERSIONS, which is {}{}", least, most,
                         attributes.find("VERSIONS") == nullptr ? " by default" : ""));
    }
  }

  // As the master's checks see it: the family's CONFIGURATION, and then the table.
  [[nodiscard]] const Setting* setting_of(const Family& family, std::string_view name,
                                          bool or_table = true) const {
    for (const Setting& setting : family.attributes.configuration) {
      if (setting.name == name) return &setting;
    }
    return or_table ? table_.options.setting(name) : nullptr;
  }

  void check_combinations(const Family& family) {
    const auto number_of = [](const Setting* setting) {
      return setting != nullptr ? parse_integer(setting->value).value_or(0) : 0;
    };
    const Attributes& attributes = family.attributes;
    if (checks_sanity_ && table_.hbase >= HBaseVersion{2, 2} &&
        attributes.text("BLOOMFILTER") == "ROWPREFIX_FIXED_LENGTH") {
      const int64_t length = number_of(setting_of(family, "RowPrefixBloomFilter.prefix_length", false));
      if (length < 1 || length > static_cast<int64_t>(kMaxRowKeyBytes)) {
        refuse("missing-setting", attributes.span("BLOOMFILTER"),
               "a prefix bloom filter needs a prefix length from 1 to 32767",
               "set `RowPrefixBloomFilter.prefix_length` in the family's CONFIGURATION");
      }
    }
    const Setting* policy = setting_of(family, "hbase.hstore.defaultengine.compactionpolicy.class");
    if (policy != nullptr &&
        policy->value == fmt::format("{}compactions.FIFOCompactionPolicy", kRegionServerPackage)) {
      const auto need = [&](bool is_met, std::string_view what) {
        if (!is_met) refuse("missing-setting", policy->span, fmt::format("FIFO compaction needs {}", what));
      };
      need(attributes.number("TTL") != kForever, "a TTL");
      need(attributes.number("MIN_VERSIONS") <= 0, "a MIN_VERSIONS of 0");
      need(number_of(setting_of(family, "hbase.hstore.blockingStoreFiles")) >= 1000,
           "`hbase.hstore.blockingStoreFiles` of at least 1000");
    }
    const Setting* tiering = setting_of(family, "hbase.hstore.datatiering.type");
    const Setting* engine = setting_of(family, "hbase.hstore.engine.class");
    const std::string date_tiered = fmt::format("{}DateTieredStoreEngine", kRegionServerPackage);
    if (table_.hbase >= HBaseVersion{2, 6} && tiering != nullptr && tiering->value == "TIME_RANGE" &&
        (engine == nullptr || engine->value != date_tiered)) {
      refuse("missing-setting", tiering->span, "TIME_RANGE tiering needs date-tiered compaction",
             fmt::format("set `hbase.hstore.engine.class` to `{}`", date_tiered));
    }
  }

  // One finding of each kind, so that a file of 10,000 equal lines does not give 10,000.
  void check_split_keys() {
    std::unordered_map<ByteView, const SplitKey*> seen;
    bool has_empty = false, has_repeat = false;
    for (const SplitKey& key : table_.splits.keys) {
      const auto [first, is_new] = seen.emplace(key.bytes, &key);
      if (key.bytes.empty() && !std::exchange(has_empty, true)) {
        refuse("empty-split", key.span,
               table_.splits.file.empty() ? "a split key is empty" : "a blank line is an empty split key");
      } else if (!key.bytes.empty() && !is_new && !std::exchange(has_repeat, true)) {
        Finding& finding =
            refuse("duplicate-split", key.span,
                   fmt::format("the split key `{}` is repeated", abbreviate(to_string_binary(key.bytes))));
        if (key.bytes.find("#{") != Bytes::npos)
          finding.help = "Ruby fills in `#{...}` only between double quotes";
        const Span& other = first->second->span;
        if (other && other.offset != key.span.offset)
          finding.proof = {fmt::format("it is first at line {}, column {}", other.line(), other.column())};
      }
    }
  }

  const Table& table_;
  Findings& findings_;
  bool checks_sanity_;  // A table can turn many of the master's checks off.
};

}  // namespace

void check_refusals(const Table& table, Findings& findings) { RefusalCheck(table, findings).run(); }

}  // namespace hbplan
