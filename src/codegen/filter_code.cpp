#include "codegen/filter_code.h"

#include <algorithm>

#include "base/expect.h"
#include "codegen/parse_code.h"
#include "plan/part_order.h"

namespace hbplan {
namespace {

// A condition is checked against the row's key where the key holds the field exactly. Otherwise the function
// gets a parameter `row_<field>`, which the caller takes from the row's cells.
class FilterWriter {
 public:
  FilterWriter(const QueryInputs& inputs, const Code& name)
      : inputs_(inputs),
        key_(inputs.table.row_key),
        fields_(inputs.table.fields),
        dialect_(inputs.dialect),
        parser_(inputs.table, inputs.dialect),
        splits_key_(inputs.plan.overlap && parser_.can_split()) {
    for (const Parameter& parameter : inputs.parameters) locals_.insert(parameter.name);
    key_name_ = dialect_.new_name("key", locals_);
    parts_name_ = dialect_.new_name("parts", locals_);
    function_ = {
        name, {}, {{dialect_.type(CodeType::bytes), key_name_, true}}, dialect_.type(CodeType::boolean)};
  }

  Function write(const Code& reads_name) {
    for (const auto& [field, value] : inputs_.given) {
      if (needs_check(field)) check_equal(field, value);
    }
    if (inputs_.query.range && needs_check(*inputs_.query.range)) check_range(*inputs_.query.range);
    if (splits_key_) split_key();
    function_.body.push_back("return " +
                             (conditions_.size() == 1 ? conditions_[0] : dialect_.all_of(conditions_)));

    function_.notes = {fmt::format("Whether a row read through {} is one that was asked for.", reads_name)};
    if (!from_cells_.empty()) {
      function_.notes.push_back(fmt::format("Take {} from the row's cells.",
                                            list_in_prose(from_cells_, "and", from_cells_.size())));
    }
    std::ranges::copy(inputs_.parameters, std::back_inserter(function_.parameters));
    return function_;
  }

 private:
  [[nodiscard]] bool needs_check(FieldId field) const {
    const QueryPlan& plan = inputs_.plan;
    return std::ranges::count(plan.filters, field) + std::ranges::count(plan.edge_filters, field) > 0 ||
           (plan.overlap && !parser_.can_split());
  }

  [[nodiscard]] bool key_holds(FieldId field) const {
    return parser_.can_split() && holds_whole(key_, fields_, field);
  }

  // Adds a parameter for the row's own value of the field, and returns that value.
  Code value_from_cells(FieldId id) {
    const Field& field = fields_[id];
    const Code name = dialect_.new_name("row_" + field.name, locals_);
    function_.parameters.push_back({dialect_.parameter_type(field), name});
    const bool is_stored = std::ranges::any_of(inputs_.table.families, [&](const Family& family) {
      return std::ranges::count(family.columns, id) > 0;
    });
    from_cells_.push_back(is_stored ? name : name + " (which no family stores yet)");
    return dialect_.value_of(field, name);
  }

  void check_equal(FieldId field, const Code& value) {
    if (key_holds(field)) {
      splits_key_ = true;  // The split fails unless the key has the given values.
    } else {
      conditions_.push_back(dialect_.equal(fields_[field], value_from_cells(field), value));
    }
  }

  void check_range(FieldId field) {
    const std::optional<ParseCode::Origin> origin = parser_.origin_of(field);
    const bool is_in_key = origin && keeps_precision(*origin->part, fields_);
    splits_key_ |= is_in_key;
    conditions_.push_back(
        is_in_range(field, is_in_key ? parser_.read(*origin, parts_name_) : value_from_cells(field)));
  }

  [[nodiscard]] Code is_in_range(FieldId field, const Code& value) const {
    const std::vector<Code> arguments{value, inputs_.from, inputs_.to};
    switch (fields_[field].type) {
      case FieldType::integer:
      case FieldType::time: return dialect_.call("within", arguments);
      case FieldType::floating: return dialect_.call("within_floats", arguments);
      case FieldType::string: break;
    }
    // Text compares as the key holds it, with its padding.
    size_t width = 0;
    for (const KeyPart& part : key_.parts) {
      if (const FieldPart* stored = part.value_of(field)) width = stored->padded_width();
    }
    std::vector<Code> texts;
    for (const Code& text : arguments) {
      const Code bytes = dialect_.call("text", {text});
      texts.push_back(width > 0 ? dialect_.call("pad", {bytes, std::to_string(width)}) : bytes);
    }
    return dialect_.call("within_bytes", texts);
  }

  // Calls the helper `split` with the bytes of each part that the given values decide.
  void split_key() {
    const PartCode parts(inputs_.table, dialect_);
    const auto is_given = [&](FieldId field) { return inputs_.given.contains(field); };
    std::vector<Code> arguments{key_name_};
    for (size_t part = 0; part < key_.parts.size(); ++part) {
      const std::vector<FieldId> fields = key_.parts[part].inputs();
      const bool is_known = !fields.empty() && std::ranges::all_of(fields, is_given);
      arguments.push_back(is_known ? parts.write(part, inputs_.given) : dialect_.null());
    }
    while (arguments.size() > 1 && arguments.back() == dialect_.null()) arguments.pop_back();
    const Code start = dialect_.declare(CodeType::split_key, parts_name_, dialect_.helper("split"));
    function_.body.push_back(dialect_.long_call(start, arguments));
    conditions_.insert(conditions_.begin(), dialect_.is_not_null(parts_name_));
  }

  const QueryInputs& inputs_;
  const RowKey& key_;
  const Fields& fields_;
  const Dialect& dialect_;
  const ParseCode parser_;

  bool splits_key_;
  Scope locals_;
  Code key_name_, parts_name_;
  Function function_;
  std::vector<Code> conditions_;
  std::vector<std::string> from_cells_;  // The `row_` parameters, as the comment lists them.
};

}  // namespace

Function filter_function(const QueryInputs& inputs, const Code& name, const Code& reads_name) {
  expect(!inputs.plan.is_exact());
  return FilterWriter(inputs, name).write(reads_name);
}

}  // namespace hbplan
