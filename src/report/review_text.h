// A review for people, verdict first.
#pragma once

#include "report/page.h"
#include "review/review.h"

namespace hbplan {

struct TextOptions {
  bool failed = false;  // Whether the findings reach --fail-on.
  bool design = true;   // The key, the splits and the queries, as well as the replay.
  bool detail = false;  // Every region, however many there are.
};

void write_review(const Review& review, const TextOptions& options, Page& page);

// The count, its arithmetic, the method and the caveats.
void write_plan(const Plan& plan, Page& page);

// What the replay found, in a sentence: "moving hotspot. Totals look even, but ..."
std::string verdict_sentence(const Review& review);

// In replay_text.cpp.
void write_replay(const Review& review, const TextOptions& options, Page& page);

}  // namespace hbplan
