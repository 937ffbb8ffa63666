// A review as a document, verdict first.
#pragma once

#include "report/document.h"
#include "review/review.h"

namespace hbplan {

struct ReviewParts {
  bool design = true;         // The key, the splits and the queries, as well as the replay.
  bool detail = false;        // Every section in full.
  bool every_region = false;  // However many there are.
  bool creation = false;      // The DDL and the split keys, unless HBase would refuse the table.
};

Document review_document(const Review& review, const ReviewParts& parts);

}  // namespace hbplan
