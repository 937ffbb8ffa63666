#include "codegen/query_code.h"

#include "codegen/filter_code.h"
#include "codegen/reads_code.h"

namespace hbplan {
namespace {

// Adds the names of the parameters to `locals`.
QueryInputs query_inputs(const Table& table, const Query& query, const Dialect& dialect, Scope& locals) {
  QueryInputs inputs{table, query, dialect, plan_query(table, query)};
  const auto add_parameter = [&](FieldId id, const std::string& suffix) {
    const Field& field = table.fields[id];
    inputs.parameters.push_back(
        {dialect.parameter_type(field), dialect.new_name(field.name + suffix, locals)});
    return dialect.value_of(field, inputs.parameters.back().name);
  };
  for (const FieldId field : query.equals) {
    if (!inputs.given.contains(field)) inputs.given[field] = add_parameter(field, "");
  }
  if (query.range) {
    inputs.from = add_parameter(*query.range, "_from");
    inputs.to = add_parameter(*query.range, "_to");
  }
  return inputs;
}

std::string order_note(const QueryInputs& inputs) {
  const Query::Order& asked = *inputs.query.order;
  const std::string order =
      fmt::format("{} {}", asked.descending ? "falling" : "rising", inputs.table.fields[asked.field].name);
  switch (inputs.plan.ordering) {
    case Ordering::sort: return fmt::format("Sort the rows by {}: the key does not.", order);
    case Ordering::merge: return fmt::format("Merge the results by {}; each is in that order.", order);
    case Ordering::not_asked:
    case Ordering::free:
    case Ordering::reverse_scan: break;
  }
  return fmt::format("Rows come by {}.", order);
}

std::vector<std::string> range_notes(const QueryInputs& inputs) {
  if (!inputs.query.range) return {};
  const Field& field = inputs.table.fields[*inputs.query.range];
  std::vector<std::string> notes{fmt::format("{} is included and {} is not.",
                                             inputs.parameters[inputs.parameters.size() - 2].name,
                                             inputs.parameters.back().name)};
  const int64_t least = inputs.plan.least;
  if (inputs.plan.has(PartUse::bounded) && field.is_number() && least >= 0 && !field.min) {
    notes.push_back(fmt::format("Values below {} sort out of turn and are not found.",
                                field.type == FieldType::time ? format_time(least) : std::to_string(least)));
  }
  return notes;
}

// The comment on the reads, which says what is left for the caller to do. `filter` is empty if there is none.
std::vector<std::string> reads_notes(const QueryInputs& inputs, const Code& filter) {
  const Query& query = inputs.query;
  const QueryPlan& plan = inputs.plan;
  std::vector<std::string> details = range_notes(inputs);
  if (!filter.empty())
    details.push_back(fmt::format("Other rows can come too: keep those that {} accepts.", filter));
  if (query.order && plan.kind != ReadKind::get) details.push_back(order_note(inputs));
  const bool stops_at_limit =
      scans_carry_limit(inputs) && inputs.dialect.limit_stops_scan() && plan.kind != ReadKind::multi_scan;
  if (query.limit && !plan.is_get() && !stops_at_limit)
    details.push_back(fmt::format("Then take the first {}.", *query.limit));
  std::vector<std::string> paragraphs{fmt::format("The query {}: {}.", query.name, describe(plan))};
  if (!details.empty()) paragraphs.push_back(join(details, " "));
  return paragraphs;
}

}  // namespace

std::vector<Function> query_functions(const Table& table, const Query& query, const Dialect& dialect,
                                      Scope& file_scope) {
  Scope locals{"max", "min"};  // A variable must not hide these functions, which clamp a range.
  const QueryInputs inputs = query_inputs(table, query, dialect, locals);
  Function reads = reads_function(inputs, dialect.new_name(query.name, file_scope), locals);
  if (inputs.plan.is_exact()) {
    reads.notes = reads_notes(inputs, "");
    return {reads};
  }
  const Function filter =
      filter_function(inputs, dialect.new_name(reads.name + "_keeps", file_scope), reads.name);
  reads.notes = reads_notes(inputs, filter.name);
  return {reads, filter};
}

}  // namespace hbplan
