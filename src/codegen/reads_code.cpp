#include "codegen/reads_code.h"

#include <limits>

#include "base/expect.h"
#include "plan/part_order.h"

namespace hbplan {
namespace {

// The function computes, in turn: the first and last number of the range; the prefix that the key's leading
// parts make, or a list of prefixes; and the gets or scans behind each prefix.
class ReadsWriter {
 public:
  ReadsWriter(const QueryInputs& inputs, const Code& name, Scope locals)
      : inputs_(inputs),
        key_(inputs.table.row_key),
        plan_(inputs.plan),
        dialect_(inputs.dialect),
        parts_(inputs.table, inputs.dialect),
        is_several_(plan_.has(PartUse::each_bucket) || plan_.has(PartUse::each_period)),
        prefix_parts_(std::ranges::find(plan_.uses, PartUse::bounded) - plan_.uses.begin()),
        locals_(std::move(locals)),
        function_{name, {}, inputs.parameters} {}

  Function write() {
    if (plan_.has(PartUse::each_period) || (plan_.has(PartUse::bounded) && range_field().is_number()))
      declare_number_range();
    const Code prefixes = prefix_parts_ > 0 ? declare_prefixes() : "";
    if (plan_.is_get()) {
      function_.result = dialect_.type(is_several_ ? CodeType::list_of_gets : CodeType::get);
      function_.body.push_back("return " + (is_several_ ? dialect_.gets(prefixes) : dialect_.get(prefixes)));
    } else {
      function_.result = dialect_.type(CodeType::list_of_scans);
      const Code result = scans(prefixes);
      function_.body.push_back("return " + result);
    }
    return function_;
  }

 private:
  [[nodiscard]] const Field& range_field() const {
    expect(inputs_.query.range.has_value());
    return inputs_.table.fields[*inputs_.query.range];
  }

  Code local(std::string_view name) { return dialect_.new_name(name, locals_); }

  Code declare(CodeType type, std::string_view name, const Code& value) {
    Code variable = local(name);
    function_.body.push_back(dialect_.declare(type, variable, value));
    return variable;
  }

  // The bytes of a part that holds the range's field, for one value of that field.
  [[nodiscard]] Code write_at(size_t part, const Code& value) const {
    return parts_.write(part, {{*inputs_.query.range, value}});
  }

  // Clamps the range to the numbers whose bytes keep their order.
  void declare_number_range() {
    const int64_t ticks = ticks_per_ms(range_field());
    Code first = inputs_.from, last = inputs_.to + " - 1";
    const bool is_bounded = plan_.has(PartUse::bounded);
    if (is_bounded && plan_.least > std::numeric_limits<int64_t>::min())
      first = dialect_.greater_of(first, dialect_.number(plan_.least * ticks));
    if (is_bounded && plan_.greatest < std::numeric_limits<int64_t>::max())
      last = dialect_.lesser_of(last, dialect_.number(plan_.greatest * ticks + (ticks - 1)));
    first_ = declare(CodeType::number, "first", first);
    last_ = declare(CodeType::number, "last", last);
    const NumberRange range{inputs_.from, inputs_.to, first_, last_, range_field().type == FieldType::time};
    function_.body.push_back(dialect_.return_empty_list_if(dialect_.is_empty(range)));
  }

  // With several prefixes, every part of them is a list of choices.
  [[nodiscard]] Code only_choice(const Code& bytes) const {
    return is_several_ ? dialect_.list_of(bytes) : bytes;
  }

  Code each_period(size_t part) {
    const FieldPart* period = key_.parts[part].value();
    expect(period != nullptr);
    const Code step = dialect_.number(period_step_ms(*period) * ticks_per_ms(range_field()));
    const Code time = local("time");
    return dialect_.call("each", {first_, last_, step, dialect_.lambda(time, write_at(part, time))});
  }

  Code prefix_part(size_t part) {
    expect(plan_.uses[part] != PartUse::bounded);
    switch (plan_.uses[part]) {
      case PartUse::each_bucket: return parts_.every_bucket(part, local("bucket"));
      case PartUse::each_period: return each_period(part);
      case PartUse::known:
      case PartUse::bounded: break;
    }
    return only_choice(parts_.write(part, inputs_.given));
  }

  // Returns the variable that holds the prefix, or the list of them. For a get they are whole keys.
  Code declare_prefixes() {
    std::vector<Code> parts;
    for (size_t part = 0; part < prefix_parts_; ++part) parts.push_back(prefix_part(part));
    // An empty last part ends the prefix with the separator.
    if (prefix_parts_ < key_.parts.size() && !key_.separator.empty())
      parts.push_back(only_choice(dialect_.bytes("")));
    Code name =
        is_several_ ? local(plan_.is_get() ? "keys" : "prefixes") : local(plan_.is_get() ? "key" : "prefix");
    const Code start = is_several_
                           ? dialect_.declare(CodeType::list_of_bytes, name, dialect_.helper("combine"))
                           : dialect_.declare(CodeType::bytes, name, dialect_.helper("join"));
    function_.body.push_back(dialect_.long_call(start, parts));
    return name;
  }

  // The bytes of the bounded parts, for one end of the range.
  Code declare_bound(std::string_view name, const Code& value) {
    std::vector<Code> parts;
    for (size_t part = prefix_parts_; part < plan_.uses.size(); ++part)
      parts.push_back(write_at(part, value));
    return declare(CodeType::bytes, name, parts.size() == 1 ? parts[0] : dialect_.call("join", parts));
  }

  // The start row and the stop row of the scan behind `prefix`, which is empty if the scan has none.
  std::vector<Code> start_and_stop(const Code& prefix) {
    const Code prefix_bytes = prefix.empty() ? dialect_.bytes("") : prefix;
    if (!plan_.has(PartUse::bounded))
      return {prefix_bytes, prefix.empty() ? prefix_bytes : dialect_.call("after", {prefix})};
    const auto behind = [&](const Code& end) {
      return prefix.empty() ? end : dialect_.concatenate(prefix, end);
    };
    if (range_field().is_number()) {
      const Code low = declare_bound("low", plan_.descends ? last_ : first_);
      const Code high = declare_bound("high", plan_.descends ? first_ : last_);
      return {behind(low), dialect_.call("after", {behind(high)})};
    }
    const Code low = declare_bound("low", inputs_.from);
    const Code high = declare_bound("high", inputs_.to);
    function_.body.push_back(dialect_.return_empty_list_if(dialect_.sorts_at_or_after(low, high)));
    if (sorts_before_extensions(key_, inputs_.table.fields, prefix_parts_))
      return {behind(low), behind(high)};
    const Code end_mark = dialect_.bytes(terminator_of(key_, prefix_parts_));
    return {behind(low), dialect_.call("after_text", {prefix_bytes, low, high, end_mark})};
  }

  Code scans(const Code& prefixes) {
    const Code prefix = is_several_ ? local("prefix") : prefixes;
    Code scan = dialect_.call(plan_.reversed ? "reverse_scan" : "scan", start_and_stop(prefix));
    if (scans_carry_limit(inputs_)) scan = dialect_.with_limit(scan, *inputs_.query.limit);
    return is_several_ ? dialect_.map(prefixes, prefix, scan) : dialect_.list_of(scan);
  }

  const QueryInputs& inputs_;
  const RowKey& key_;
  const QueryPlan& plan_;
  const Dialect& dialect_;
  const PartCode parts_;
  const bool is_several_;      // There is a get or a scan for each bucket or period.
  const size_t prefix_parts_;  // How many of the key's parts come before those that the range bounds.

  Scope locals_;
  Function function_;
  Code first_, last_;  // The variables of declare_number_range().
};

}  // namespace

Function reads_function(const QueryInputs& inputs, const Code& name, const Scope& locals) {
  return ReadsWriter(inputs, name, locals).write();
}

bool scans_carry_limit(const QueryInputs& inputs) {
  const QueryPlan& plan = inputs.plan;
  return inputs.query.limit && *inputs.query.limit <= std::numeric_limits<int32_t>::max() &&
         plan.is_exact() && plan.ordering != Ordering::sort && !plan.is_get();
}

}  // namespace hbplan
