// A review for people, verdict first.
#pragma once

#include "report/page.h"
#include "review/review.h"

namespace hbplan {

inline constexpr std::string_view kDisclaimer =
    "Placement and bytes are measured on a local model. HBase's latency is not predicted.";

struct TextOptions {
  bool design = true;         // The key, the splits and the queries, as well as the replay.
  bool detail = false;        // Every section in full.
  bool every_region = false;  // However many there are.
  bool has_figures = false;   // The format draws its own, so the text draws none.
};

void write_review(const Review& review, const TextOptions& options, Page& page);

// What follows the verdict and the findings.
void write_sections(const Review& review, const TextOptions& options, Page& page);

// The count, its arithmetic, the method and the caveats.
void write_plan(const Plan& plan, Page& page);

// "PASS", "FAIL" or "UNPROVEN".
std::string name_verdict(const Verdict& verdict);

// In replay_text.cpp. A region's start is decoded where the key allows.
std::string name_start(const Review& review, size_t region);
void write_replay(const Review& review, const TextOptions& options, Page& page);

}  // namespace hbplan
