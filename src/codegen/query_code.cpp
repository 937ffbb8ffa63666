#include "codegen/query_code.h"

#include <algorithm>
#include <limits>

#include "codegen/part_code.h"
#include "key/part_traits.h"
#include "plan/part_order.h"
#include "plan/query_plan.h"

namespace hbplan {
namespace {

// Mirrors key_ranges().
class QueryCode {
 public:
  QueryCode(const Table& table, const Query& query, const Dialect& dialect)
      : table_(table),
        key_(table.row_key),
        fields_(table.fields),
        query_(query),
        dialect_(dialect),
        parts_(table, dialect),
        plan_(plan_query(table, query)) {
    for (const FieldId field : query.equals) {
      if (!given_.contains(field)) given_[field] = add_parameter(field, fields_[field].name, parameters_);
    }
    if (!query.range) return;
    from_ = add_parameter(*query.range, fields_[*query.range].name + "_from", parameters_);
    to_ = add_parameter(*query.range, fields_[*query.range].name + "_to", parameters_);
  }

  std::vector<Function> functions(std::set<Code>& names) {
    Function reads{dialect_.new_name(query_.name, names), {}, parameters_};
    write_reads(reads);
    if (plan_.is_exact()) {
      reads.notes = notes("");
      return {reads};
    }
    const Function filter = write_filter(dialect_.new_name(reads.name + "_keeps", names), reads.name);
    reads.notes = notes(filter.name);
    return {reads, filter};
  }

 private:
  Code add_parameter(FieldId field, const std::string& name, std::vector<Parameter>& parameters) {
    parameters.push_back({dialect_.type_of(fields_[field]), local(name)});
    return parts_.value_of(field, parameters.back().name);
  }

  Code local(std::string_view name) { return dialect_.new_name(name, locals_); }

  [[nodiscard]] Code write_at(size_t part, const Code& value) const {
    return parts_.write(part, {{*query_.range, value}});
  }

  [[nodiscard]] bool sets_limit() const {
    return query_.limit && plan_.is_exact() && plan_.ordering != Ordering::sort && !plan_.is_get() &&
           *query_.limit <= std::numeric_limits<int32_t>::max();
  }

  // An older Java client can only be told how many rows to fetch at a time.
  [[nodiscard]] bool scan_can_stop() const { return !dialect_.is_java() || table_.hbase >= kScanBoundsSince; }

  // The expression for one part of the prefix: its bytes, or if `as_list` all that it can be.
  Code prefix_part(size_t part, bool as_list) {
    if (plan_.uses[part] == PartUse::each_bucket) return parts_.every_bucket(part, local("bucket"));
    if (plan_.uses[part] == PartUse::known)
      return as_list ? dialect_.either("only({})", "[{}]", parts_.write(part, given_))
                     : parts_.write(part, given_);
    const int64_t step =
        period_step_ms(*key_.parts[part].as<FieldPart>()) * parts_.ticks_per_ms(*query_.range);
    const Code time = local("time");
    return dialect_.call("each", {first_, last_, dialect_.number(step),
                                  dialect_.either("{} -> {}", "lambda {}: {}", time, write_at(part, time))});
  }

  void return_if(const Code& condition, Function& function) const {
    function.body.push_back(
        dialect_.either("if ({}) return new ArrayList<>()", "if {}:\n    return []", condition));
  }

  Code assign(std::string_view type, std::string_view name, const Code& value, Function& function) {
    Code variable = local(name);
    function.body.push_back(dialect_.either("{} {} = {}", "{1} = {2}", type, variable, value));
    return variable;
  }

  void write_number_bounds(Function& function) {
    const int64_t ticks = parts_.ticks_per_ms(*query_.range);
    Code first = from_, last = to_ + " - 1";
    const bool is_bounded = plan_.has(PartUse::bounded);
    if (is_bounded && plan_.least > std::numeric_limits<int64_t>::min())
      first = dialect_.either("Math.max({}, {})", "max({}, {})", first, dialect_.number(plan_.least * ticks));
    if (is_bounded && plan_.greatest < std::numeric_limits<int64_t>::max())
      last = dialect_.either("Math.min({}, {})", "min({}, {})", last,
                             dialect_.number(plan_.greatest * ticks + (ticks - 1)));
    first_ = assign("long", "first", first, function);
    last_ = assign("long", "last", last, function);
    // In Java the least long has no number before it.
    const bool may_wrap = dialect_.is_java() && fields_[*query_.range].type == FieldType::integer;
    return_if(
        fmt::format("{} > {}{}", first_, last_, may_wrap ? fmt::format(" || {} >= {}", from_, to_) : ""),
        function);
  }

  Code write_bound(std::string_view name, size_t first_part, const Code& value, Function& function) {
    std::vector<Code> parts;
    for (size_t part = first_part; part < plan_.uses.size(); ++part) parts.push_back(write_at(part, value));
    return assign("byte[]", name, parts.size() == 1 ? parts[0] : dialect_.call("join", parts), function);
  }

  // The arguments of the helper `scan` for the rows that start with `prefix`, which may be none.
  std::vector<Code> write_range(const Code& prefix, size_t part, Function& function) {
    const Code whole = prefix.empty() ? dialect_.bytes("") : prefix;
    if (part == plan_.uses.size()) return {whole, prefix.empty() ? whole : dialect_.call("after", {prefix})};
    const auto behind = [&](const Code& end) {
      return prefix.empty() ? end : dialect_.either("Bytes.add({}, {})", "{} + {}", prefix, end);
    };
    if (fields_[*query_.range].is_number()) {
      const Code low = write_bound("low", part, plan_.descends ? last_ : first_, function);
      const Code high = write_bound("high", part, plan_.descends ? first_ : last_, function);
      return {behind(low), dialect_.call("after", {behind(high)})};
    }
    const Code low = write_bound("low", part, from_, function),
               high = write_bound("high", part, to_, function);
    return_if(dialect_.either("Bytes.compareTo({}, {}) >= 0", "{} >= {}", low, high), function);
    if (sorts_before_extensions(key_, fields_, part)) return {behind(low), behind(high)};
    return {behind(low),
            dialect_.call("after_text", {whole, low, high, dialect_.bytes(terminator_of(key_, part))})};
  }

  void write_reads(Function& function) {
    const bool is_several = plan_.has(PartUse::each_bucket) || plan_.has(PartUse::each_period);
    if (plan_.has(PartUse::each_period) ||
        (plan_.has(PartUse::bounded) && fields_[*query_.range].is_number()))
      write_number_bounds(function);
    std::vector<Code> parts;
    while (parts.size() < plan_.uses.size() && plan_.uses[parts.size()] != PartUse::bounded)
      parts.push_back(prefix_part(parts.size(), is_several));
    const size_t next_part = parts.size();
    if (next_part > 0 && next_part < key_.parts.size() && !key_.separator.empty())
      parts.push_back(is_several ? dialect_.either("only({})", "[{}]", dialect_.bytes(""))
                                 : dialect_.bytes(""));

    const Code keys = next_part == 0 ? ""
                                     : local(plan_.is_get() ? (is_several ? "keys" : "key")
                                             : is_several   ? "prefixes"
                                                            : "prefix");
    if (next_part > 0) {
      const Code start = dialect_.either("{} {} = {}", "{1} = {2}", is_several ? "List<byte[]>" : "byte[]",
                                         keys, dialect_.helper(is_several ? "combine" : "join"));
      function.body.push_back(dialect_.long_call(start, parts));
    }
    if (plan_.is_get()) {
      function.result =
          is_several ? dialect_.either("List<Get>", "list[bytes]") : dialect_.either("Get", "bytes");
      function.body.push_back(
          dialect_.either(is_several ? "return map({}, Get::new)" : "return new Get({})", "return {}", keys));
      return;
    }

    function.result = dialect_.either("List<Scan>", "list[Scan]");
    const Code prefix = is_several ? local("prefix") : keys;
    Code scan =
        dialect_.call(plan_.reversed ? "reverse_scan" : "scan", write_range(prefix, next_part, function));
    if (sets_limit())
      scan = dialect_.either(scan_can_stop() ? "{}.setLimit({})" : "{}.setCaching({})", "_limit({}, {})",
                             scan, *query_.limit);
    function.body.push_back(is_several ? dialect_.either("return map({0}, {1} -> {2})",
                                                         "return [{2} for {1} in {0}]", keys, prefix, scan)
                                       : dialect_.either("return only({})", "return [{}]", scan));
  }

  [[nodiscard]] bool needs_check(FieldId field) const {
    return std::ranges::count(plan_.filters, field) + std::ranges::count(plan_.edge_filters, field) > 0 ||
           (plan_.overlap && !parts_.can_split());
  }

  [[nodiscard]] bool key_holds(FieldId field) const {
    return parts_.can_split() && std::ranges::any_of(key_.parts, [&](const KeyPart& part) {
             const auto* value = part.as<FieldPart>();
             return value != nullptr && value->field == field && keeps_precision(*value, fields_);
           });
  }

  [[nodiscard]] Code in_range(const Code& value) const {
    const Field& field = fields_[*query_.range];
    if (field.is_number()) return dialect_.call("within", {value, from_, to_});
    if (field.type == FieldType::floating) return dialect_.call("within_floats", {value, from_, to_});
    size_t width = 0;
    for (const KeyPart& part : key_.parts) {
      if (const auto* held = part.as<FieldPart>(); held != nullptr && held->field == *query_.range)
        width = held->padded_width();
    }
    std::vector<Code> texts;
    for (const Code& text : {value, from_, to_}) {
      const Code bytes = dialect_.call("text", {text});
      texts.push_back(width > 0 ? dialect_.call("pad", {bytes, std::to_string(width)}) : bytes);
    }
    return dialect_.call("within_bytes", texts);
  }

  Function write_filter(const Code& name, const Code& reads) {
    locals_.clear();
    for (const Parameter& parameter : parameters_) locals_.insert(parameter.name);
    const Code key = local("key"), found = local("parts");
    Function filter{name,
                    {fmt::format("Whether a row read through {} is one that was asked for.", reads)},
                    {{dialect_.either("byte[]", "bytes"), key, true}},
                    dialect_.either("boolean", "bool")};
    std::vector<std::string> from_cells;
    const auto stored = [&](FieldId field) {
      const Code value = add_parameter(field, "row_" + fields_[field].name, filter.parameters);
      const auto stores = [&](const Family& family) { return std::ranges::count(family.columns, field) > 0; };
      from_cells.push_back(filter.parameters.back().name + (std::ranges::any_of(table_.families, stores)
                                                                ? ""
                                                                : " (which no family stores yet)"));
      return value;
    };

    std::vector<Code> conditions;
    bool splits = plan_.overlap && parts_.can_split();
    for (const auto& [field, value] : given_) {
      if (!needs_check(field)) continue;
      splits |= key_holds(field);
      if (!key_holds(field))
        conditions.push_back(dialect_.either(fields_[field].is_number() ? "{} == {}" : "{}.equals({})",
                                             "{} == {}", stored(field), value));
    }
    if (query_.range && needs_check(*query_.range)) {
      const std::optional<size_t> source = parts_.source_of(*query_.range);
      const bool in_key = source && keeps_precision(*key_.parts[*source].as<FieldPart>(), fields_);
      splits |= in_key;
      conditions.push_back(in_range(in_key ? parts_.read(*source, fmt::format("{}[{}]", found, *source))
                                           : stored(*query_.range)));
    }
    if (splits) {
      std::vector<Code> known{key};
      for (size_t part = 0; part < key_.parts.size(); ++part) {
        const std::vector<FieldId> inputs = key_.parts[part].inputs();
        const bool is_known =
            !inputs.empty() && std::ranges::all_of(inputs, [&](FieldId id) { return given_.contains(id); });
        known.push_back(is_known ? parts_.write(part, given_) : dialect_.either("null", "None"));
      }
      while (known.size() > 1 && known.back() == dialect_.either("null", "None")) known.pop_back();
      filter.body.push_back(
          dialect_.long_call(dialect_.either("byte[][] {} = split", "{} = _split", found), known));
      conditions.insert(conditions.begin(), dialect_.either("{} != null", "{} is not None", found));
    }
    filter.body.push_back(
        conditions.size() == 1
            ? "return " + conditions[0]
            : dialect_.either("return {}", "return (\n    {}\n)",
                              join(conditions, dialect_.either("\n    && ", "\n    and "))));
    if (!from_cells.empty())
      filter.notes.push_back(
          fmt::format("Take {} from the row's cells.", list_in_prose(from_cells, "and", from_cells.size())));
    filter.parameters.insert(filter.parameters.end(), parameters_.begin(), parameters_.end());
    return filter;
  }

  [[nodiscard]] std::string order_note() const {
    const std::string order = fmt::format("{} {}", query_.order->descending ? "falling" : "rising",
                                          fields_[query_.order->field].name);
    if (plan_.ordering == Ordering::sort) return fmt::format("Sort the rows by {}: the key does not.", order);
    if (plan_.ordering == Ordering::merge)
      return fmt::format("Merge the results by {}; each is in that order.", order);
    return fmt::format("Rows come by {}.", order);
  }

  [[nodiscard]] std::vector<std::string> notes(const Code& filter) const {
    std::vector<std::string> details;
    if (query_.range) {
      details.push_back(fmt::format("{} is included and {} is not.", parameters_[parameters_.size() - 2].name,
                                    parameters_.back().name));
    }
    const bool is_clamped = plan_.has(PartUse::bounded) && fields_[*query_.range].is_number();
    if (is_clamped && plan_.least >= 0 && !fields_[*query_.range].min) {
      const bool is_time = fields_[*query_.range].type == FieldType::time;
      details.push_back(fmt::format("Values below {} sort out of turn and are not found.",
                                    is_time ? format_time(plan_.least) : std::to_string(plan_.least)));
    }
    if (!filter.empty())
      details.push_back(fmt::format("Other rows can come too: keep those that {} accepts.", filter));
    if (query_.order && plan_.kind != ReadKind::get) details.push_back(order_note());
    if (query_.limit && !plan_.is_get() &&
        (!sets_limit() || !scan_can_stop() || plan_.kind == ReadKind::multi_scan))
      details.push_back(fmt::format("Then take the first {}.", *query_.limit));
    std::vector<std::string> paragraphs{fmt::format("The query {}: {}.", query_.name, describe(plan_))};
    if (!details.empty()) paragraphs.push_back(join(details, " "));
    return paragraphs;
  }

  const Table& table_;
  const RowKey& key_;
  const Fields& fields_;
  const Query& query_;
  const Dialect& dialect_;
  const PartCode parts_;
  const QueryPlan plan_;

  std::set<Code> locals_{"max", "min"};
  std::vector<Parameter> parameters_;
  std::map<FieldId, Code> given_;
  Code from_, to_, first_, last_;
};

}  // namespace

std::vector<Function> query_functions(const Table& table, const Query& query, const Dialect& dialect,
                                      std::set<Code>& names) {
  return QueryCode(table, query, dialect).functions(names);
}

}  // namespace hbplan
