#include "read/hbase_shell/attribute_values.h"

#include <map>
#include <span>

#include "base/units.h"
#include "model/coprocessors.h"
#include "read/text/calls.h"

namespace hbplan::hbase_shell {
namespace {

using Kind = Value::Kind;

struct Unit {
  std::string_view name;
  int64_t factor;
};
constexpr Unit kTimeUnits[]{{"DAY", 86400}, {"HOUR", 3600}, {"MINUTE", 60}, {"SECOND", 1}};
constexpr Unit kSizeUnits[]{{"T", 1024 * kGiB}, {"G", kGiB}, {"M", kMiB}, {"K", kKiB}, {"", 1}};

// Whole numbers with these units in this order, each of which `suffix` may follow, as PrettyPrinter reads
// them.
std::optional<ruby::BigInteger> sum_of_units(std::string_view text, std::span<const Unit> units,
                                             char suffix) {
  ruby::BigInteger sum = 0;
  text = trim(text);
  for (const Unit& unit : units) {
    const size_t digits = skip_while(text, 0, is_digit);
    const std::optional<int64_t> count = parse_integer(text.substr(0, digits));
    std::string_view rest = trim(text.substr(digits));
    if (!count || !rest.starts_with(unit.name)) continue;
    rest.remove_prefix(unit.name.size());
    text = trim(rest.substr(rest.starts_with(suffix) ? 1 : 0));
    sum += ruby::BigInteger{*count} * unit.factor;
  }
  return text.empty() || text == ")" ? std::optional(sum) : std::nullopt;
}

// Also "86400 SECONDS (1 DAY)", whose halves must agree.
std::optional<ruby::BigInteger> read_with_units(const std::string& written, bool is_time) {
  const std::string text = to_upper(written);
  if (is_time && text == "FOREVER") return kForever;
  const std::span<const Unit> units = is_time ? std::span<const Unit>(kTimeUnits) : kSizeUnits;
  const char suffix = is_time ? 'S' : 'B';
  const size_t bracket = text.find('(');
  const std::optional<ruby::BigInteger> sum = sum_of_units(text.substr(bracket + 1), units, suffix);
  return bracket == std::string::npos || sum == sum_of_units(text.substr(0, bracket), units.last(1), suffix)
             ? sum
             : std::nullopt;
}

void refuse_text(const AttributeDefinition& definition, const Value& value, ShellStatement& statement) {
  const bool is_time = definition.type == ValueType::ttl;
  Finding& finding =
      statement.refuse("bad-argument", value.place,
                       fmt::format("HBase {} cannot read `{}` as a value of {}", statement.version.text(),
                                   abbreviate(value.text), definition.name),
                       "write a whole number");
  std::optional<int64_t> meant;
  if (is_time)
    meant = equal_ignoring_case(value.text, "forever") ? kForever * kSecondMs : parse_duration_ms(value.text);
  if (definition.type == ValueType::size || definition.name == "MOB_THRESHOLD")
    meant = parse_size(value.text);
  if (!meant || (is_time && *meant % kSecondMs != 0)) return;
  const std::string number = std::to_string(is_time ? *meant / kSecondMs : *meant);
  finding.help = fmt::format("write {}, in {}", number, is_time ? "seconds" : "bytes");
  if (finding.span.text() == "'" + value.text + "'")
    finding.fix =
        Fix{.edits = {{finding.span, number}}, .risk = is_time ? Fix::Risk::deletes_data : Fix::Risk::none};
}

std::optional<std::string> read_number(const AttributeDefinition& definition, const Value& value,
                                       ShellStatement& statement) {
  const ValueType type = definition.type;
  std::optional<ruby::BigInteger> number = value.number + static_cast<ruby::BigInteger>(value.real);
  if (value.is(Kind::string)) {
    number = parse_integer(value.text);
    const bool takes_units = (type == ValueType::ttl && statement.version >= HBaseVersion{2, 0}) ||
                             (type == ValueType::size && statement.version >= HBaseVersion{2, 5});
    if (!number && takes_units) number = read_with_units(value.text, type == ValueType::ttl);
    if (!number) refuse_text(definition, value, statement);
  } else if (!value.is(Kind::real) && !statement.expect(value, Kind::integer, definition.name)) {
    number.reset();
  }
  if (!number) return std::nullopt;
  const bool is_long =
      type == ValueType::int64 || (type == ValueType::size && definition.level == Level::table);
  const ruby::BigInteger most = is_long ? INT64_MAX : INT32_MAX;
  if (-most - 1 <= *number && *number <= most) return fmt::format("{}", *number);
  statement.refuse("bad-argument", value.place,
                   fmt::format("{} is {}, and must be at most {}", definition.name, *number, most),
                   type == ValueType::ttl ? "a TTL is in seconds, not milliseconds" : "");
  return std::nullopt;
}

std::optional<std::string> read_flag(const AttributeDefinition& definition, const Value& value,
                                     ShellStatement& statement) {
  if (value.is(Kind::nil)) return "false";
  if (!value.is(Kind::string))
    return statement.expect(value, Kind::boolean, definition.name) ? value.to_text() : std::nullopt;
  const std::string word = to_lower(value.text);
  if (word != "true" && word != "false") {
    statement.report(
        "misread-value", value.place,
        fmt::format("the shell reads `{}` as false, so {} is off", abbreviate(value.text), definition.name));
  }
  return word == "true" ? "true" : "false";
}

// As CoprocessorDescriptorBuilder writes it.
std::optional<std::string> text_of_coprocessor(const Value& hash, ShellStatement& statement) {
  constexpr std::string_view kUserPriority = "1073741823";
  bool is_known = true;
  const auto field = [&](const char* key, Kind kind) -> const Value* {
    const Value* value = hash.collection->find(Value::of_string(key));
    if (value == nullptr || value->is(Kind::nil)) return nullptr;
    is_known = statement.expect(*value, kind, key) && is_known;
    return value;
  };
  const Value *name = field("CLASSNAME", Kind::string), *jar = field("JAR_PATH", Kind::string),
              *priority = field("PRIORITY", Kind::integer), *properties = field("PROPERTIES", Kind::hash);
  if (name == nullptr) statement.refuse("bad-argument", hash.place, "a coprocessor needs a CLASSNAME");
  if (name == nullptr || !is_known) return std::nullopt;
  std::map<std::string, std::string> sorted;
  for (size_t i = 0; properties != nullptr && i < properties->collection->items.size(); i += 2) {
    const Value &key = properties->collection->items[i], &value = properties->collection->items[i + 1];
    if (!statement.knows(key, "a property") || !statement.knows(value, "a property")) return std::nullopt;
    sorted[key.to_text().value_or("")] = value.to_text().value_or("");
  }
  std::vector<std::string> pairs;
  for (const auto& [key, value] : sorted) pairs.push_back(fmt::format("{}={}", key, value));
  return fmt::format("{}|{}|{}|{}", jar != nullptr ? jar->text : "", name->text,
                     priority != nullptr ? *priority->to_text() : kUserPriority, join(pairs, ","));
}

}  // namespace

std::optional<std::string> read_coprocessor(const Value& value, ShellStatement& statement) {
  if (!statement.knows(value, "the coprocessor")) return std::nullopt;
  std::optional<std::string> text;
  if (value.is(Kind::hash) && statement.version.major >= 3) {
    text = text_of_coprocessor(value, statement);
  } else if (statement.expect(value, Kind::string, "the coprocessor")) {
    text = trim(value.text);
  }
  if (!text || !coprocessor_class(*text).empty())
    return text ? std::optional(java_text(*text)) : std::nullopt;
  statement.refuse("bad-argument", value.place,
                   fmt::format("`{}` does not name a coprocessor", abbreviate(*text)),
                   "write 'JAR|CLASS|PRIORITY|ARGUMENTS', in which only CLASS may not be empty");
  return std::nullopt;
}

std::optional<std::string> read_shell_value(const AttributeDefinition& definition, const Value& value,
                                            ShellStatement& statement) {
  if (!statement.knows(value, definition.name)) return std::nullopt;
  const ValueType type = definition.type;
  if (type == ValueType::boolean) return read_flag(definition, value, statement);
  if (type != ValueType::choice && type != ValueType::exact_choice && type != ValueType::text)
    return read_number(definition, value, statement);
  const bool is_word =
      value.is(Kind::symbol) || (definition.name == "KEEP_DELETED_CELLS" && value.is(Kind::boolean));
  if (!is_word && !statement.expect(value, Kind::string, definition.name)) return std::nullopt;
  const bool is_raised =
      type == ValueType::choice || (type == ValueType::text && definition.level == Level::family);
  return java_text(is_raised ? to_upper(*value.to_text()) : *value.to_text());
}

}  // namespace hbplan::hbase_shell
