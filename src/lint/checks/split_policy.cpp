// The parameters of the policies and restrictions that keep a key prefix in one region.
#include <algorithm>

#include "base/units.h"
#include "key/part_traits.h"
#include "lint/checks.h"

namespace hbplan {
namespace {

constexpr std::string_view kRestriction = "hbase.regionserver.region.split_restriction.";

// A length that ends within the salt leaves each bucket nowhere to split.
void check_prefix_length(const Check& check, const Setting& length) {
  const Table& table = check.table;
  const RowKey& key = table.row_key;
  if (key.lead() == key.parts.size()) return;
  const int32_t buckets = key.lead_part().facts().salt_buckets;
  const auto constant = static_cast<int64_t>(key.constant_prefix().size());
  const int64_t bytes = parse_integer(length.value).value_or(0);
  const auto salt_width =
      static_cast<int64_t>(width_of(key.lead_part(), table.fields).least + key.separator.size());
  if (bytes > constant + (buckets > 0 ? salt_width : 0)) return;
  check.report(
      {.rule = "prefix-too-short",
       .span = length.span,
       .message = fmt::format("the table can never split into more than {}",
                              format_count(bytes <= constant ? 1 : buckets, "region")),
       .proof = {fmt::format("split points are cut to {}, and so hold only {}", format_count(bytes, "byte"),
                             bytes <= constant ? "what every key starts with" : "the salt")}});
}

void check_parameter(const Check& check, const Span& span, const std::vector<std::string>& names,
                     bool is_policy) {
  const Table& table = check.table;
  const Setting* given = nullptr;
  for (const std::string& name : names) given = given != nullptr ? given : table.options.setting(name);
  const auto report = [&](const Span& where, const std::string& fault, std::string help) {
    check.report({.rule = "split-parameter",
                  .span = where,
                  .message = "splits will not keep prefixes together: " + fault,
                  .help = std::move(help)});
  };
  const bool is_length = names[0].ends_with("length");
  if (given == nullptr) {
    if (table.is_partial) return;
    return report(span, is_length ? "no prefix length is set" : "no delimiter is set",
                  fmt::format("set `{}` in the table's METADATA", names[0]));
  }
  if (is_length ? parse_integer(given->value).value_or(0) <= 0 : given->value.empty()) {
    return report(
        given->span,
        fmt::format("`{}` is no {}", abbreviate(given->value), is_length ? "length" : "delimiter"),
        is_length ? "write a whole number of bytes above 0" : "write the text that ends the prefix");
  }
  if (is_policy && table.hbase.major == 1 &&
      std::ranges::count(table.options.metadata, given->name, &Setting::name) == 0)
    return report(given->span, "1.x does not look for this in CONFIGURATION",
                  "move it to the table's METADATA");
  if (is_length) return check_prefix_length(check, *given);
  if (given->value.starts_with("\\x") && given->span.text().starts_with('\''))
    report(given->span, "escapes in a delimiter are not decoded", "write the byte between double quotes");
}

}  // namespace

void check_split_policy(const Check& check) {
  const Attributes& options = check.table.options;
  const std::optional<FactValue> policy = find_fact("split_policy")->read({check.table, check.plan, {}});
  const std::string_view name =
      policy ? std::string_view(policy->text).substr(policy->text.rfind('.') + 1) : "";
  if (name == "KeyPrefixRegionSplitPolicy") {
    check_parameter(check, policy->span,
                    {"KeyPrefixRegionSplitPolicy.prefix_length", "prefix_split_key_policy.prefix_length"},
                    true);
  } else if (name == "DelimitedKeyPrefixRegionSplitPolicy") {
    check_parameter(check, policy->span, {"DelimitedKeyPrefixRegionSplitPolicy.delimiter"}, true);
  }

  const Setting* type = options.setting(fmt::format("{}type", kRestriction));
  if (type == nullptr || type->value == "None") return;
  const std::vector<std::string_view> types{"KeyPrefix", "DelimitedKeyPrefix", "None"};
  const bool is_old = check.table.hbase < HBaseVersion{2, 4};
  if (is_old || std::ranges::count(types, type->value) == 0) {
    return check.report(
        {.rule = "split-parameter",
         .span = type->span,
         .message = fmt::format("{} ignores the split restriction `{}`",
                                is_old ? "HBase before 2.4" : "HBase", abbreviate(type->value)),
         .help = is_old ? "use KeyPrefixRegionSplitPolicy" : suggest(type->value, types)});
  }
  check_parameter(
      check, type->span,
      {fmt::format("{}{}", kRestriction, type->value == "KeyPrefix" ? "prefix_length" : "delimiter")}, false);
}

}  // namespace hbplan
