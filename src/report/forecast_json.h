// The forecast's fields of a review's JSON. docs/simulator.md lists them.
#pragma once

#include "report/json_value.h"
#include "review/review.h"

namespace hbplan {

// The review must have a forecast, and `json` its `regions`, `queries` and `storage`.
void add_forecast(const Review& review, Json& json);

Json server_skew_json(double whole_run, double peak);

}  // namespace hbplan
