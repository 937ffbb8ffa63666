#include "cli/input.h"

#include "base/files.h"
#include "base/parallel.h"
#include "cli/output.h"
#include "lint/engine.h"
#include "read/definitions.h"
#include "workload/listed_keys.h"

namespace hbplan {
namespace {

Spec read_one_spec(const Source& source, const Config& config) {
  Schema schema = read_definitions(source, config.defaults, Purpose::design);
  std::vector<Spec>& specs = schema.specs;
  if (specs.empty())
    throw Error(fmt::format("{} holds no spec", source->path()),
                "a spec needs at least `table` and `families`");
  if (specs.size() > 1) {
    throw Error({.span = specs[1].table.span,
                 .message = "this command takes one table, and the file has more",
                 .help = "give each its own file"});
  }
  Spec& spec = specs[0];
  spec.findings.insert(spec.findings.begin(), schema.findings.begin(), schema.findings.end());
  if (!spec.is_whole) {
    check_what_was_read(spec.table, spec.findings);
    config.rules.complete(spec.findings);
    throw Error(spec.findings);
  }
  return std::move(spec);
}

void apply_options(const Arguments& arguments, Spec& spec) {
  Splits& splits = spec.table.splits;
  if (const std::optional<int64_t> regions = arguments.integer("--regions")) {
    const bool keeps_algorithm = splits.kind == Splits::Kind::algorithm && *regions > 1;
    if (!keeps_algorithm) splits = {};
    splits.regions = regions;
    spec.findings.clear();  // They were about a file of splits that is not used now.
  }
  if (arguments.has("--sample")) {
    spec.table.workload.sample = arguments.text("--sample");
    spec.table.workload.sample_span = {};
  }
}

}  // namespace

Option spec_option() { return {"SPEC", Option::Kind::path, "The table's spec, in YAML"}; }

Option config_option() {
  return {"--config", Option::Kind::path, "Settings and house rules (default: the nearest .hbplan.yaml)"};
}

Option threads_option() {
  return {.name = "--threads",
          .kind = Option::Kind::integer,
          .help = "Threads to use; results are the same (default: all cores)",
          .least = 1,
          .most = 256};
}

Option regions_option() {
  return {.name = "--regions",
          .kind = Option::Kind::integer,
          .help = "Plan this many regions, in place of the spec's splits",
          .least = 1,
          .most = kMaxRegions};
}

Option skip_bad_records_option() {
  return {"--skip-bad-records", Option::Kind::flag, "Count records that cannot be read, instead of stopping"};
}

std::vector<Option> with_sample_options(std::vector<Option> options) {
  options.push_back(config_option());
  options.push_back({"--sample", Option::Kind::path,
                     "A file or a folder of records, in place of the spec's; - is standard input"});
  options.push_back(skip_bad_records_option());
  options.push_back({"--seed", Option::Kind::integer, "For every random choice (default: 1)"});
  options.push_back(threads_option());
  return options;
}

size_t thread_count(const Arguments& arguments) {
  // With more threads than this, the stages that run on one thread limit the speed, and only memory use
  // grows.
  constexpr size_t kMostUseful = 16;
  return arguments.integer("--threads").value_or(std::min(available_threads(), kMostUseful));
}

Config load_config(const Arguments& arguments) {
  if (arguments.has("--config")) return read_config(arguments.text("--config"));
  return read_config(find_config(std::filesystem::path(arguments.text("SPEC")).parent_path()));
}

Design load_design(const Arguments& arguments) {
  Design design{.config = load_config(arguments)};
  design.spec = read_one_spec(read_source(arguments.text("SPEC")), design.config);
  apply_options(arguments, design.spec);
  check_can_write(arguments.text("--output"));
  return design;
}

SampleOptions sample_options(const Arguments& arguments) {
  return {.threads = thread_count(arguments),
          .seed = static_cast<uint64_t>(arguments.integer("--seed").value_or(1)),
          .skip_bad_records = arguments.has("--skip-bad-records"),
          .on_progress = progress_meter()};
}

std::unique_ptr<Sample> load_sample(const Table& table, const Arguments& arguments) {
  if (table.workload.sample.empty()) return nullptr;
  std::unique_ptr<Sample> sample = open_sample(table.sample_path(), sample_options(arguments));
  check_can_write(arguments.text("--output"));
  return sample;
}

void require_row_key(const Table& table) {
  if (table.has_key()) return;
  throw Error({.span = table.span,
               .message = "the spec has no row key",
               .help = "add one, such as `row_key: {separator: _, parts: [user_id, ts]}`"});
}

Plan require_plan(const Table& table, const Arguments& arguments) {
  const std::unique_ptr<Sample> sample = load_sample(table, arguments);
  Plan plan = plan_splits(sample && takes_key_list(table) ? with_listed_keys(table) : table, sample.get(),
                          {.is_last_reading = true});
  if (!plan.is_known()) throw Error(plan.obstacle);
  return plan;
}

}  // namespace hbplan
