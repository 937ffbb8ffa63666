#include <utility>

#include "base/ci_commands.h"
#include "base/files.h"
#include "cli/input.h"
#include "cli/output.h"
#include "key/key_encoder.h"

namespace hbplan {
namespace {

std::vector<std::string_view> values_from(const std::vector<std::string>& pairs, const Table& table) {
  std::vector<std::string_view> values(table.fields.size(), "");
  std::vector<bool> given(table.fields.size());
  for (const std::string_view pair : pairs) {
    const size_t equals = pair.find('=');
    if (equals == std::string_view::npos)
      throw Error(fmt::format("`{}` gives no value", pair), "write FIELD=VALUE");
    const std::string_view name = pair.substr(0, equals);
    const std::optional<FieldId> id = find_field(table.fields, name);
    if (!id)
      throw Error(fmt::format("no field is named `{}`", name), suggest(name, field_names(table.fields)));
    if (given[*id]) throw Error(fmt::format("`{}` is given twice", name), "keep one");
    values[*id] = pair.substr(equals + 1);
    given[*id] = true;
  }
  std::vector<std::string> missing;
  for (FieldId id = 0; id < given.size(); ++id) {
    if (!given[id] && table.row_key.reads(id)) missing.push_back(table.fields[id].name + "=VALUE");
  }
  if (!missing.empty()) throw Error("the key needs more fields", "add " + list_in_prose(missing));
  return values;
}

std::string describe_region(const Table& table, const Arguments& arguments, ByteView key) {
  const Plan plan = plan_splits(table, load_sample(table, arguments).get(), {.is_last_reading = true});
  if (!plan.is_known()) return "region unknown: " + printable(plan.obstacle.message);
  const size_t region = plan.regions.locate(key);
  const auto bound = [](ByteView bytes, std::string_view end) {
    return bytes.empty() ? std::string(end) : to_string_binary(bytes);
  };
  return fmt::format("region {} of {}, from {} to {}", region + 1, plan.regions.size(),
                     bound(plan.regions.start(region), "the table's start"),
                     bound(plan.regions.end(region), "the table's end"));
}

void print_sample_keys(const Table& table, const Arguments& arguments) {
  std::string text;
  const bool is_streamed = is_open_stream(arguments.text("--output"));
  const auto print = [&](const Batch& batch) {
    for (const ByteView key : batch.keys) text.append(without_ci_commands(to_string_binary(key))) += '\n';
    return !is_streamed || print_result(arguments, std::exchange(text, ""));
  };
  const ScanTotals totals = load_sample(table, arguments)->scan(table, {.fold = print});
  print_result(arguments, text);
  for (const std::string& caveat : totals.caveats()) print_message(message_page().line("note: " + caveat));
}

Exit run_key(const Arguments& arguments) {
  const Table table = load_design(arguments).spec.table;
  require_row_key(table);
  if (arguments.has("--sample") && !arguments.has("VALUES")) {
    print_sample_keys(table, arguments);
    return Exit::passed;
  }
  const Bytes key = encode_one(table.row_key, table.fields, values_from(arguments.list("VALUES"), table),
                               arguments.integer("--seed").value_or(1));
  print_result(arguments, fmt::format("{}\n{}\n", without_ci_commands(to_string_binary(key)),
                                      without_ci_commands(describe_region(table, arguments, key))));
  return Exit::passed;
}

}  // namespace

Command key_command() {
  return {
      "key", "Show one row key and its region", "hbplan key events.yaml user_id=42 ts=2026-01-01T09:30Z",
      with_sample_options(
          {spec_option(),
           {.name = "VALUES",
            .kind = Option::Kind::list,
            .help = "FIELD=VALUE for each field of the key; with none, the key of each record of --sample",
            .optional = true},
           regions_option(),
           output_option()}),
      run_key};
}

}  // namespace hbplan
