// What most commands read: one spec, and its sample.
#pragma once

#include <memory>

#include "cli/command.h"
#include "lint/config.h"
#include "plan/planner.h"
#include "spec/read_spec.h"

namespace hbplan {

Option spec_option();
Option config_option();
Option threads_option();
Option regions_option();
Option skip_bad_records_option();
// `options`, then --config, --sample, --skip-bad-records, --seed and --threads.
std::vector<Option> with_sample_options(std::vector<Option> options);

size_t thread_count(const Arguments& arguments);

// --config, or else the configuration nearest to SPEC.
Config load_config(const Arguments& arguments);

struct Design {
  Config config;
  Spec spec;  // SPEC, with the configuration, --regions and --sample applied.
};

// Throws Error with every fault if part of SPEC cannot be read. This and load_sample() also throw if -o
// cannot be written, so that the user does not learn of it after a long run.
Design load_design(const Arguments& arguments);

SampleOptions sample_options(const Arguments& arguments);

// Null if neither the spec nor --sample names one. The file is not opened until it is read.
std::unique_ptr<Sample> load_sample(const Table& table, const Arguments& arguments);

// Throws Error if the table has no row key.
void require_row_key(const Table& table);

// For a command that needs only the boundaries. Throws Error if there are none to give.
Plan require_plan(const Table& table, const Arguments& arguments);

}  // namespace hbplan
