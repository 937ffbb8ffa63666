// Measures load by key range and time. The figure's size is bounded, however many regions there are.
#pragma once

#include "report/figures.h"
#include "review/review.h"

namespace hbplan {

// The review must have a replay.
HeatmapFigure writes_heatmap(const Review& review);
HeatmapFigure reads_heatmap(const Review& review, const ReadLoad& load);

// A region's start key, decoded where the key allows.
std::string name_start(const Review& review, size_t region);

}  // namespace hbplan
