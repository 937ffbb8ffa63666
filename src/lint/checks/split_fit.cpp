// Whether declared splits fit the bytes that the key can have. No sample is needed.
#include <algorithm>
#include <cmath>

#include "base/units.h"
#include "key/key_space.h"
#include "key/part_traits.h"
#include "lint/checks.h"

namespace hbplan {
namespace {

using Shares = std::vector<KeySpace::Share>;

// "keys start with `u#` and then one of 0-9 a-f"
std::string describe_opening(const KeySpace& space) {
  const auto [prefix, next] = space.opening();
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < next.size(); first = ++last) {
    while (last + 1 < next.size() &&
           static_cast<uint8_t>(next[last + 1]) == static_cast<uint8_t>(next[last]) + 1)
      ++last;
    runs.push_back(to_string_binary(next.substr(first, 1), " ") +
                   (last > first ? "-" + to_string_binary(next.substr(last, 1)) : ""));
  }
  const std::string bytes = next.starts_with(' ') && next.ends_with('\xF4')
                                ? "printable text"
                                : "one of " + list_in_prose(runs, "or");
  if (prefix.empty()) return "keys start with " + bytes;
  return fmt::format("keys start with `{}`{}", abbreviate(to_string_binary(prefix)),
                     next.empty() ? "" : " and then " + bytes);
}

std::string describe_splits(const RegionMap& regions) {
  return fmt::format("the splits run from `{}` to `{}`",
                     abbreviate(to_string_binary(regions.boundaries().front()), 36),
                     abbreviate(to_string_binary(regions.boundaries().back()), 36));
}

// The fullest regions, where their shares are known.
std::string describe_shares(const Shares& shares) {
  std::vector<size_t> order;
  for (size_t region = 0; region < shares.size(); ++region) {
    if (shares[region].least > 0) order.push_back(region);
  }
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return shares[a].least > shares[b].least + 1e-9; });
  std::vector<std::string> phrases;
  for (size_t i = 0; i < std::min<size_t>(order.size(), 4); ++i) {
    const KeySpace::Share& share = shares[order[i]];
    phrases.push_back(fmt::format("region {} gets {}{:.4g}%", order[i] + 1,
                                  share.most > share.least + 1e-6 ? "at least " : "", 100 * share.least));
  }
  return join(phrases, ", ");
}

// The lowest possible server skew. Keys whose region is not known are put in the emptiest regions that they
// can reach.
double least_skew(const Table& table, const Shares& shares, bool knows_shares) {
  std::vector<double> loads;
  for (const KeySpace::Share& share : shares) loads.push_back(knows_shares ? share.least : 0);
  const auto total_at = [&](double level) {
    double total = 0;
    for (size_t i = 0; i < shares.size(); ++i) total += std::max(loads[i], shares[i].reachable ? level : 0);
    return total;
  };
  double low = 0, high = 1;
  for (int step = 0; step < 30; ++step) (total_at((low + high) / 2) < 1 ? low : high) = (low + high) / 2;
  for (size_t i = 0; i < shares.size(); ++i) loads[i] = std::max(loads[i], shares[i].reachable ? low : 0);
  // No server can do worse than the fullest region, and most splits are even.
  const double fullest = std::ranges::max(loads) * static_cast<double>(loads.size());
  return fullest < 1.05 ? 1 : Placements(loads.size(), server_count(table)).skew(loads);
}

std::string cure_for_misfit(const Table& table, size_t regions) {
  const KeyPart& lead = table.row_key.lead_part();
  if (rises(lead, table.fields)) return "fix the key first: no splits spread a rising one";
  const std::string planned = fmt::format("write `splits: {{regions: {}}}`", regions);
  if (const std::string_view built_in = lead.facts().built_in_splits;
      !built_in.empty() && table.row_key.lead() == 0)
    return fmt::format("{} to have them planned for this key, or use {}", planned, built_in);
  if (scatters(lead)) return planned + " to have them planned for this key";
  const auto is_salt_byte = [](const SplitKey& key) {
    return key.bytes.size() == 1 && static_cast<uint8_t>(key.bytes[0]) < ' ';
  };
  if (!table.splits.keys.empty() &&
      std::all_of(table.splits.keys.begin(), table.splits.keys.end(), is_salt_byte)) {
    return "these splits expect a salt byte that the key lacks: add the salt (existing rows need rewriting), "
           "or for a quiet table drop the splits";
  }
  return planned + " to have them cut from the real keys; such splits fit only that range of keys";
}

void check_order(const Check& check) {
  const std::vector<SplitKey>& keys = check.table.splits.keys;
  // Split keys such as 9, 10, 11 rise as numbers but not as bytes.
  const auto misplaced =
      std::adjacent_find(keys.begin(), keys.end(), [](const SplitKey& a, const SplitKey& b) {
        const size_t shared = common_prefix_length(a.bytes, b.bytes);
        return b.bytes < a.bytes && b.bytes.size() > a.bytes.size() && is_digit(a.bytes[shared]) &&
               is_digit(b.bytes[shared]);
      });
  if (misplaced == keys.end()) return;
  check.report(
      {.rule = "unsorted-splits",
       .span = misplaced[1].span,
       .message = fmt::format("`{}` sorts before `{}`, so the regions are not those that this list suggests",
                              abbreviate(to_string_binary(misplaced[1].bytes)),
                              abbreviate(to_string_binary(misplaced[0].bytes))),
       .proof = {"keys compare byte by byte, and HBase sorts the list without a word"}});
}

void check_one_region(const Check& check) {
  const Table& table = check.table;
  const KeyPart& lead = table.row_key.lead_part();
  if (lead.facts().salt_buckets <= 1) return;
  const std::vector<Bytes> buckets = lead.buckets().intended;
  report_hotspot(
      check,
      {.rule = "salt-without-splits",
       .span = table.splits.span.or_else(lead.span),
       .message = fmt::format("all {} buckets of the salt share one region, so one server takes every write",
                              buckets.size()),
       .help = fmt::format("write `splits: {{regions: {}}}`, which splits at `{}` to `{}`", buckets.size(),
                           to_string_binary(buckets[1]), to_string_binary(buckets.back()))},
      INFINITY);
}

// Chooses the rule and the message for a finding that has its proof. Reports nothing if the splits fit.
void report_misfit(const Check& check, Finding finding, const std::vector<size_t>& unreachable, double skew,
                   const SkewLimits& limits) {
  const Table& table = check.table;
  const RegionMap& regions = check.plan.regions;
  const auto count = static_cast<double>(regions.size());
  const std::string load = fmt::format("the busiest of {} {:.1f} times its share of the keys",
                                       name_servers(table, regions.size()), skew);
  constexpr double kMany = 1.0 / 3;
  const bool are_many = static_cast<double>(unreachable.size()) > kMany * count;
  if (are_many || (!unreachable.empty() && !limits.is_hot(skew))) {
    finding.rule = are_many ? "unreachable-regions" : "dead-region";
    finding.message =
        fmt::format("no key can reach {} of the {}", unreachable.size(), format_count(count, "region"));
    if (limits.is_hot(skew)) finding.proof.push_back("that gives " + load);
    if (!are_many && unreachable == std::vector<size_t>{0})
      finding.help = "remove the first split key: no row sorts before it";
  } else if (limits.is_hot(skew)) {
    finding.rule = "uneven-splits";
    finding.message = "the splits give " + load;
    if (table.splits.kind == Splits::Kind::planned)
      finding.help = "use a number of regions that divides the number of buckets, or more buckets";
  }
  if (finding.rule == "dead-region") {
    check.report(std::move(finding));
  } else if (!finding.rule.empty()) {
    report_hotspot(check, std::move(finding), skew, limits);
  }
}

}  // namespace

std::string name_regions(const std::vector<size_t>& regions) {
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < regions.size(); first = ++last) {
    while (last + 1 < regions.size() && regions[last + 1] == regions[last] + 1) ++last;
    runs.push_back(last > first ? fmt::format("{}-{}", regions[first] + 1, regions[last] + 1)
                                : std::to_string(regions[first] + 1));
  }
  return (regions.size() == 1 ? "region " : "regions ") + list_in_prose(runs);
}

void check_split_fit(const Check& check) {
  const Table& table = check.table;
  const RegionMap& regions = check.plan.regions;
  check_order(check);
  const bool was_chosen = table.splits.kind == Splits::Kind::planned && !table.splits.regions;
  if (table.row_key.lead() == table.row_key.parts.size() || !check.plan.is_known() || was_chosen) return;
  if (regions.size() == 1) return check_one_region(check);

  const KeySpace space(table.row_key, table.fields);
  Shares shares;
  std::vector<size_t> unreachable;
  for (size_t region = 0; region < regions.size(); ++region) {
    shares.push_back(space.share(regions.start(region), regions.end(region)));
    if (!shares.back().reachable) unreachable.push_back(region);
  }
  const SkewLimits limits = skew_limits(check.rules, "uneven-splits");
  const KeyPart& lead = table.row_key.lead_part();
  // The values of a plain field are only assumed to be evenly used. If there is a sample, the replay measures
  // that instead.
  const bool is_assumed = lead.value() != nullptr;
  const bool knows_shares = !is_assumed || scatters(lead) || table.workload.sample.empty();
  const double skew = least_skew(table, shares, knows_shares);

  Finding finding{.span = table.splits.span, .help = cure_for_misfit(table, regions.size())};
  if (!unreachable.empty()) {
    finding.proof = {fmt::format("{}, and {}", describe_opening(space), describe_splits(regions))};
    finding.label = name_regions(unreachable) + " will stay empty";
  }
  if (knows_shares && limits.is_hot(skew) && !describe_shares(shares).empty()) {
    finding.proof.push_back(describe_shares(shares) +
                            (is_assumed ? fmt::format(", if the values of `{}` are evenly used",
                                                      table.fields[lead.inputs()[0]].name)
                                        : ""));
  }
  report_misfit(check, std::move(finding), unreachable, skew, limits);
}

}  // namespace hbplan
