// What a sample says of its fields, for a first spec.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workload/sample.h"
#include "workload/sample_columns.h"

namespace hbplan {

struct FieldSurvey {
  static constexpr size_t kMostCounted = 10'000;

  // With only such claims as later records are likely to keep: no `max`, and no list of values.
  Field field;
  int64_t missing = 0;
  size_t distinct = 0;                               // Counting stops at kMostCounted.
  std::vector<std::string> values;                   // All of them, if they are very few.
  std::optional<std::pair<int64_t, int64_t>> range;  // Of an int or a time.
  std::string reason;                                // As in TypeGuess::Result.
  bool needs_choice = false;
};

struct Survey {
  SampleColumns columns;
  ScanTotals totals;
  std::vector<FieldSurvey> fields;
  std::optional<FieldId> time;  // When records most likely arrive.
  bool is_in_time_order = false;
};

// Reads the whole sample twice, in bounded memory. Throws Error if it cannot.
Survey survey_sample(Sample& sample, const SampleColumns& columns);

}  // namespace hbplan
