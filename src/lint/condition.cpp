#include "lint/condition.h"

#include <regex.h>

#include <algorithm>
#include <array>

#include "base/units.h"
#include "spec/read_spec.h"

namespace hbplan {
namespace {

// In the order of Condition::Operator.
constexpr std::array<std::string_view, 8> kOperators{"is",    "not",   "at_least", "at_most",
                                                     "above", "below", "matches",  "set"};
constexpr std::array<std::string_view, 8> kDemands{"be",       "not be",   "be at least", "be at most",
                                                   "be above", "be below", "match",       "be"};

std::function<bool(const std::string&)> read_pattern(const YamlValue& value) {
  const std::string text = replace_all(value.text().value_or(""), "\\d", "[0-9]");
  regex_t compiled;
  if (const int fault = regcomp(&compiled, text.c_str(), REG_EXTENDED)) {
    std::array<char, 100> reason{};
    regerror(fault, &compiled, reason.data(), reason.size());
    value.reject(fmt::format("this is not a regular expression: {}", reason.data()),
                 "write a POSIX extended one for the whole text, such as 'ods_.*'");
    return [](const std::string&) { return false; };
  }
  const std::shared_ptr<regex_t> pattern(new regex_t(compiled), [](regex_t* done) {
    regfree(done);
    delete done;
  });
  return [pattern](const std::string& subject) {
    regmatch_t match;
    return regexec(pattern.get(), subject.c_str(), 1, &match, 0) == 0 && match.rm_so == 0 &&
           match.rm_eo == std::ssize(subject);
  };
}

FactValue read_constant(const Fact& fact, const YamlValue& value) {
  if (fact.attribute != nullptr) {
    const std::string text = read_attribute_value(*fact.attribute, value).value_or("");
    std::vector<std::string_view> choices;
    for (const auto& choice : fact.attribute->choices) choices.push_back(choice.name);
    if (!choices.empty() && !text.empty()) static_cast<void>(value.one_of(choices));
    return {text, parse_integer(text)};
  }
  if (fact.type == Fact::Type::size) return {"", value.size(0)};
  if (fact.type == Fact::Type::number) return {"", value.number()};
  if (fact.type == Fact::Type::version)
    return {"", version_number(read_hbase_version(value).value_or(HBaseVersion()))};
  const std::string text = value.text().value_or("");
  return {text, parse_number(text)};
}

bool are_equal(const Fact& fact, const FactValue& a, const FactValue& b) {
  if (!fact.is_text() && a.number && b.number) return *a.number == *b.number;
  return fact.type == Fact::Type::name ? a.text == b.text : equal_ignoring_case(a.text, b.text);
}

}  // namespace

std::optional<Fact> read_fact(std::string_view name, const YamlValue& where) {
  if (std::optional<Fact> fact = find_fact(name)) return fact;
  std::vector<std::string_view> names;
  for (const Fact& fact : all_facts()) names.push_back(fact.name);
  where.reject(fmt::format("a rule cannot ask about `{}`", abbreviate(name)),
               nearest_name(name, names) ? suggest(name, names) : "`hbplan rules --facts` lists what it can");
  return std::nullopt;
}

Condition::Condition(const YamlValue& value, const Thresholds& thresholds) {
  for (const YamlValue& entry : value.entries()) {
    if (entry.name() == "any") {
      for (const YamlValue& item : entry.items()) choices_.emplace_back(item, thresholds);
      continue;
    }
    const std::optional<Fact> fact = read_fact(entry.name(), entry);
    if (!fact) continue;
    if (!entry.is(YamlNode::Kind::map) || entry.span().text() == "{}") {
      add_test(*fact, Operator::is, entry, thresholds);
      continue;
    }
    entry.section([&](YamlSection& section) {
      for (size_t op = 0; op < kOperators.size(); ++op) {
        if (const YamlValue operand = section[kOperators[op]])
          add_test(*fact, static_cast<Operator>(op), operand, thresholds);
      }
    });
  }
}

void Condition::add_test(const Fact& fact, Operator op, const YamlValue& value,
                         const Thresholds& thresholds) {
  const bool orders = op >= Operator::at_least && op <= Operator::below;
  const bool takes_list = !orders && op != Operator::set;
  if ((orders && fact.is_text()) ||
      (op == Operator::matches && !fact.is_text() && fact.type != Fact::Type::setting)) {
    return value.reject(fmt::format("`{}` is {}, which `{}` cannot test", fact.name,
                                    orders ? "text" : "a number", value.name()),
                        orders ? "use `is`, `not` or `matches`" : "use `is`, `not`, `at_least` or `at_most`");
  }
  if (value.items().empty() || (!takes_list && value.is(YamlNode::Kind::list)))
    return value.reject(fmt::format("`{}` needs one value", value.name()), "write what to compare with");
  Test& test = tests_.emplace_back(Test{fact, op});
  for (const YamlValue& item : value.items()) {
    Operand& operand = test.operands.emplace_back();
    const std::string_view written = item.span().text();
    if (op == Operator::matches) {
      operand = {.value = {std::string(written)}, .pattern = read_pattern(item)};
    } else if (op == Operator::set) {
      operand.value.is_set = item.boolean().value_or(true);
    } else if (!written.starts_with('$')) {
      operand.value = read_constant(fact, item);
      if (orders && fact.type == Fact::Type::setting) operand.value.number = item.number();
    } else if (thresholds.contains(written.substr(1))) {
      operand.threshold = written.substr(1);
    } else {
      operand.fact = read_fact(written.substr(1), item);
    }
  }
}

std::optional<FactValue> Condition::resolve(const Operand& operand, const Subject& subject,
                                            const Thresholds& thresholds) {
  if (operand.fact) return operand.fact->read(subject);
  return operand.threshold.empty() ? operand.value : FactValue{"", thresholds.at(operand.threshold)};
}

std::optional<bool> Condition::passes(const Test& test, const Subject& subject,
                                      const Thresholds& thresholds) {
  const std::optional<FactValue> value = test.fact.read(subject);
  if (!value) return std::nullopt;
  for (const Operand& operand : test.operands) {
    const std::optional<FactValue> other = resolve(operand, subject, thresholds);
    if (!other) return std::nullopt;
    const bool are_numbers = value->number && other->number;
    switch (test.op) {
      case Operator::set: return value->is_set == other->is_set;
      case Operator::at_least: return are_numbers && *value->number >= *other->number;
      case Operator::at_most: return are_numbers && *value->number <= *other->number;
      case Operator::above: return are_numbers && *value->number > *other->number;
      case Operator::below: return are_numbers && *value->number < *other->number;
      case Operator::matches:
        if (operand.pattern(value->text)) return true;
        break;
      case Operator::is:
      case Operator::is_not:
        if (are_equal(test.fact, *value, *other)) return test.op == Operator::is;
    }
  }
  return test.op == Operator::is_not;
}

std::optional<bool> Condition::holds(const Subject& subject, const Thresholds& thresholds) const {
  bool is_sure = true;
  for (const Test& test : tests_) {
    const std::optional<bool> outcome = passes(test, subject, thresholds);
    if (outcome == false) return false;
    is_sure &= outcome.has_value();
  }
  std::optional<bool> chosen = choices_.empty();
  for (const Condition& choice : choices_) {
    const std::optional<bool> outcome = choice.holds(subject, thresholds);
    if (chosen != true && outcome != false) chosen = outcome;
  }
  return is_sure || chosen == false ? chosen : std::nullopt;
}

void Condition::explain(const Subject& subject, const Thresholds& thresholds, bool outcome,
                        Evidence& evidence) const {
  for (const Test& test : tests_) {
    if (passes(test, subject, thresholds) != outcome) continue;
    const FactValue value = *test.fact.read(subject);
    evidence.span = evidence.span.or_else(value.span);
    if (outcome) continue;
    std::vector<std::string> wanted;
    for (const Operand& operand : test.operands) {
      const FactValue other = resolve(operand, subject, thresholds).value_or(FactValue());
      wanted.push_back(test.op != Operator::set ? test.fact.show(other) : other.is_set ? "set" : "left out");
    }
    evidence.unmet.push_back(fmt::format("{} is {}{}, and must {} {}", test.fact.name, test.fact.show(value),
                                         value.is_set || value.text.empty() ? "" : " by default",
                                         kDemands[static_cast<size_t>(test.op)],
                                         list_in_prose(wanted, "or")));
  }
  const auto is_met = [&](const Condition& choice) { return choice.holds(subject, thresholds) != false; };
  if (!outcome && std::ranges::any_of(choices_, is_met)) return;
  const size_t first = evidence.unmet.size();
  for (const Condition& choice : choices_) {
    const size_t next = evidence.unmet.size();
    if (choice.holds(subject, thresholds) == outcome) choice.explain(subject, thresholds, outcome, evidence);
    if (next > first && next < evidence.unmet.size()) evidence.unmet[next].insert(0, "or else: ");
  }
}

bool Condition::is_about_families() const {
  const auto asks_family = [](const Test& test) {
    return test.fact.level == Level::family || std::ranges::any_of(test.operands, [](const Operand& operand) {
             return operand.fact && operand.fact->level == Level::family;
           });
  };
  return std::ranges::any_of(tests_, asks_family) ||
         std::ranges::any_of(choices_, &Condition::is_about_families);
}

}  // namespace hbplan
