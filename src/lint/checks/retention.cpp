#include "base/units.h"
#include "lint/checks.h"

namespace hbplan {

void check_retention(const Check& check) {
  for (const Family& family : check.table.families) {
    const Attributes& attributes = family.attributes;
    const int64_t least = attributes.number("MIN_VERSIONS"), most = attributes.number("VERSIONS"),
                  ttl = attributes.number("TTL");
    const bool is_known = !check.table.is_partial ||
                          (attributes.find("TTL") != nullptr && attributes.find("VERSIONS") != nullptr);
    if (!is_known || least <= 0 || least > most || ttl <= 0) continue;
    const Span span = attributes.span("MIN_VERSIONS");
    const std::string kept = least == 1 ? "the newest version" : fmt::format("the newest {} versions", least);
    if (ttl == kForever) {
      check.report(
          {.rule = "min-versions-without-ttl",
           .span = span,
           .message = fmt::format("MIN_VERSIONS does nothing in `{}`, which has no TTL", family.name)});
    } else if (least == most) {
      check.report(
          {.rule = "ttl-removes-nothing",
           .span = span,
           .message = fmt::format("the TTL of {} in `{}` never deletes anything",
                                  format_duration(ttl * kSecondMs), family.name),
           .label = "equal to VERSIONS",
           .proof = {fmt::format(
               "MIN_VERSIONS keeps {} of each column at any age, and VERSIONS stores no more than that",
               kept)}});
    } else {
      check.report({.rule = "rows-never-expire",
                    .span = span,
                    .message = fmt::format("no row of `{}` ever expires, despite its TTL of {}", family.name,
                                           format_duration(ttl * kSecondMs)),
                    .proof = {fmt::format(
                        "MIN_VERSIONS keeps {} of each column at any age; only older versions go", kept)}});
    }
  }
}

}  // namespace hbplan
