#include "base/units.h"
#include "lint/checks.h"

namespace hbplan {

void check_family_count(const Check& check) {
  const std::vector<Family>& families = check.table.families;
  for (const std::string_view rule : {"too-many-families", "many-families"}) {
    const auto most = static_cast<size_t>(check.threshold(rule, "most"));
    if (families.size() <= most) continue;
    const auto flush_size = static_cast<double>(check.table.options.number("MEMSTORE_FLUSHSIZE"));
    return check.report(
        {.rule = std::string(rule),
         .span = families[most].span,
         .message = fmt::format("{} multiply every region's memstores, files and compactions",
                                format_count(families.size(), "family")),
         .label = fmt::format("family {} of {}", most + 1, families.size()),
         .proof = {fmt::format(
             "they share one flush size of {}, so evenly written families flush files of {} each",
             format_bytes(flush_size), format_bytes(flush_size / static_cast<double>(families.size())))}});
  }
}

}  // namespace hbplan
