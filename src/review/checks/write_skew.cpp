// Turns a hotspot, or regions with nothing to do, into a finding.
#include "base/units.h"
#include "key/part_traits.h"
#include "review/replay_checks.h"

namespace hbplan {
namespace {

std::string name_value(const std::string& text) {
  return text.empty() ? "the empty value" : fmt::format("`{}`", abbreviate(text, 40));
}

class Wording {
 public:
  Wording(const Check& check, const Replay& replay)
      : check_(check),
        table_(check.table),
        replay_(replay),
        spread_(replay.spread),
        hotspot_(*spread_.hotspot),
        lead_(table_.row_key.lead_part()) {}

  [[nodiscard]] Finding finding() const {
    Finding finding = by_cause();
    finding.span = finding.span.or_else(lead_.span);
    finding.proof.insert(finding.proof.begin(), load());
    return finding;
  }

 private:
  [[nodiscard]] Finding by_cause() const {
    switch (hotspot_.cause) {
      case Cause::one_value: return one_value();
      case Cause::few_values: return few_values();
      case Cause::clock: return clock();
      case Cause::arrival_order: return arrival_order();
      case Cause::splits: return splits();
      case Cause::thin_splits: break;
    }
    return thin_splits();
  }

  [[nodiscard]] std::string when() const {
    if (hotspot_.is_tomorrow) return "after the sample";
    if (const std::optional<Hotspot::Period>& period = hotspot_.period) {
      if (!period->is_time)
        return fmt::format("from record {} to {}", format_count(period->from), format_count(period->to));
      const int64_t unit = period->to - period->from > 20 * kMinuteMs ? kMinuteMs : kSecondMs;
      const auto text = [&](int64_t time) {
        return format_time(
            floor_divide(std::clamp(time, kEarliestTime, kLatestTime - unit) + unit / 2, unit) * unit);
      };
      return text(period->from) == text(period->to)
                 ? "at " + text(period->from)
                 : fmt::format("from {} to {}", text(period->from), text(period->to));
    }
    return hotspot_.share > 0.9
               ? "throughout"
               : fmt::format("in stretches that hold {:.0f}% of the writes", 100 * hotspot_.share);
  }

  [[nodiscard]] std::string load() const {
    const double share = std::min(1.0, spread_.peak * spread_.even_share);
    const std::optional<double> per_day = table_.workload.rows_per_day;
    return fmt::format("{}, the busiest of {} takes {} of the writes, {:.1f} times its share{}", when(),
                       name_servers(table_, check_.plan.regions.size()), format_percent(share), spread_.peak,
                       per_day ? ": " + name_rate(*per_day * share * hotspot_.pace) : "");
  }

  [[nodiscard]] std::string fields() const {
    return fmt::format("`{}`", join_names(hotspot_.fields, table_.fields));
  }

  [[nodiscard]] std::string name_part(const KeyPart& part) const {
    const std::string name = describe(part, table_.fields);
    return table_.workload.lists_keys ? name : "`" + name + "`";
  }

  [[nodiscard]] std::string values() const {
    std::vector<std::string> phrases;
    for (const Hotspot::Value& value : hotspot_.values)
      phrases.push_back(fmt::format("{} has {}", name_value(value.text), format_percent(value.share)));
    return fmt::format("of {}, {}", fields(), join(phrases, ", "));
  }

  [[nodiscard]] Finding one_value() const {
    const Hotspot::Value& top = hotspot_.values[0];
    Finding finding{.rule = "hot-value",
                    .message = fmt::format("{} of {} takes {} of {}, and no split can spread it",
                                           name_value(top.text), fields(), format_percent(top.share),
                                           hotspot_.values_last ? "all writes"
                                           : hotspot_.period    ? "the writes " + when()
                                                                : "the writes for a time")};
    if (hotspot_.values.size() > 1) finding.proof = {values()};
    if (hotspot_.period)
      finding.proof.push_back(
          fmt::format("that time holds {} of all writes", format_percent(hotspot_.share)));
    if (top.text.empty())
      finding.help =
          "give records with no value an id of their own, keep them in another table, or hash a second field "
          "with this one";
    return finding;
  }

  [[nodiscard]] Finding few_values() const {
    return {
        .rule = "hot-value",
        .message = fmt::format("{} has too few busy values to fall evenly on the servers", fields()),
        .proof = {fmt::format("{} keep coming, and each is written in one place; {}",
                              format_count(hotspot_.distinct_values, "value"), values())},
        .help =
            "hash or salt a second field together with it; if the sample holds only some of its values, give "
            "the field's `distinct`"};
  }

  [[nodiscard]] Finding clock() const {
    Finding finding{.rule = "moving-hotspot", .help = cure_for_rising_key(table_, hotspot_.is_coarse)};
    const std::string lead = name_part(lead_);
    if (!hotspot_.part) {
      finding.message =
          fmt::format("new keys crowd into a few places, because something in {} keeps moving on", lead);
    } else if (*hotspot_.part == table_.row_key.lead()) {
      finding.message =
          fmt::format("at any moment the writes crowd into one place, because {} moves with time", lead);
    } else {
      const KeyPart& part = table_.row_key.parts[*hotspot_.part];
      finding.span = part.span;
      finding.message =
          fmt::format("each value of {} is written at one place, because {} follows it and moves with time",
                      lead, name_part(part));
      finding.help =
          lead_.facts().salt_buckets > 0
              ? "use as many buckets as regions, or put an id between the salt and this part (changes key "
                "bytes)"
              : "move this part behind a field that has many values at any one moment (changes key bytes)";
    }
    finding.proof = {hotspot_.is_tomorrow && !replay_.limits.is_hot(replay_.server_skew)
                         ? "the sample's totals look even, but later keys lie past the splits that fit it"
                         : "no choice of splits helps"};
    add_order_caveat(finding);
    return finding;
  }

  [[nodiscard]] Finding arrival_order() const {
    Finding finding{
        .rule = "moving-hotspot",
        .message = "the writes crowd into one place after another, because " +
                   (hotspot_.values_take_turns ? "they come for one value of " + fields() + " at a time"
                                               : "records that arrive together have keys that start alike"),
        .proof = {"no choice of splits helps"},
        .help =
            "lead with a hash or a salt of a field that differs from one record to the next; a job "
            "that loads sorted records can shuffle them instead"};
    add_order_caveat(finding);
    return finding;
  }

  // A date or a time that the spec declares moves on in any order.
  void add_order_caveat(Finding& finding) const {
    const bool is_clock =
        hotspot_.is_coarse || (hotspot_.part && rises(table_.row_key.parts[*hotspot_.part], table_.fields));
    if (!hotspot_.rests_on_file_order || is_clock || replay_.is_generated) return;
    finding.proof.emplace_back(table_.workload.time
                                   ? "records with the same time were taken to arrive in the file's order; "
                                     "if the export sorted them, use a finer time"
                                   : "the file's order was taken as the order of arrival; if it is a sorted "
                                     "export, set `workload.time`");
  }

  [[nodiscard]] Finding splits() const {
    const size_t regions = check_.plan.regions.size();
    Finding finding{
        .rule = "hot-range",
        .message = fmt::format("the splits do not fit the writes: region {} of {} takes {} of them",
                               hotspot_.region + 1, regions, format_percent(hotspot_.region_share))};
    if (!hotspot_.values.empty() && hotspot_.values[0].share > hotspot_.region_share / 4)
      finding.proof = {values()};
    if (check_.plan.basis == Plan::Basis::declared) {
      finding.span = table_.splits.span;
      finding.help =
          fmt::format("write `splits: {{regions: {}}}` to have them planned for this key", regions);
    } else if (scatters(lead_)) {
      finding.help = "lead with a hash that has more values, of a field that has more values";
    } else {
      finding.help = "the splits even out bytes, and this range has many small writes: put a hash first";
    }
    return finding;
  }

  [[nodiscard]] Finding thin_splits() const {
    return {.rule = "hot-range",
            .span = table_.splits.span,
            .message = fmt::format(
                "the splits fit the sample's few values, and later ones will not fall evenly on them"),
            .proof = {fmt::format("{} were cut from what amounts to {}",
                                  format_count(check_.plan.regions.size(), "region"),
                                  format_count(spread_.draws, "independent record"))},
            .help = fmt::format("put a hash first, or cut the splits from at least {}",
                                format_count(spread_.records_needed.value_or(0), "record"))};
  }

  const Check& check_;
  const Table& table_;
  const Replay& replay_;
  const Spread& spread_;
  const Hotspot& hotspot_;
  const KeyPart& lead_;
};

}  // namespace

void check_write_skew(const Check& check, const Replay& replay) {
  const Table& table = check.table;
  const std::string idle = fmt::format(
      "{} of {} {} under {:.0f}% of the mean region's writes", replay.idle_regions.size(),
      format_count(check.plan.regions.size(), "region"), replay.idle_regions.size() == 1 ? "gets" : "get",
      100 * check.threshold("idle-regions", "share_of_mean"));
  if (replay.spread.hotspot) {
    Finding finding = Wording(check, replay).finding();
    if (!replay.idle_regions.empty()) finding.proof.push_back(idle);
    report_hotspot(check, std::move(finding), replay.spread.peak);
  } else if (replay.spread.lead_moves_on) {
    // The table is one region now, and will split.
    if (std::ranges::count(check.findings, "rising-key", &Finding::rule) == 0)
      report_rising_lead(check, "moves on through the sample");
  } else if (!replay.idle_regions.empty()) {
    check.report({.rule = "idle-regions",
                  .span = table.splits.span.or_else(table.row_key.lead_part().span),
                  .message = idle,
                  .label = name_regions(replay.idle_regions)});
  }
}

}  // namespace hbplan
