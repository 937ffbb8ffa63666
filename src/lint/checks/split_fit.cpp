// Whether declared splits fit the bytes that the key can have. No sample is needed.
#include <algorithm>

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

std::string cure_for_misfit(const Table& table, size_t regions) {
  const KeyPart& lead = table.row_key.parts[std::min(table.row_key.lead(), table.row_key.parts.size() - 1)];
  if (rises(lead, table.fields)) return "mend the key first: no splits spread a rising one";
  const std::string planned = fmt::format("write `splits: {{regions: {}}}`", regions);
  if (const auto* hash = lead.as<HashPart>();
      hash != nullptr && table.row_key.lead() == 0 && hash->encoding != HashEncoding::upper_hex) {
    return fmt::format("{} to have them planned for this key, or use {}", planned,
                       hash->encoding == HashEncoding::raw ? "UniformSplit" : "HexStringSplit");
  }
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
  // Numbers in rising order whose text is not: the list shows what was meant.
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
  const KeyPart& lead = table.row_key.parts[table.row_key.lead()];
  const auto* salt = lead.as<SaltPart>();
  if (salt == nullptr || salt->buckets == 1) return;
  check.report(
      {.rule = "salt-without-splits",
       .span = table.splits.span.or_else(lead.span),
       .message = fmt::format("all {} buckets of the salt share one region, so one server takes every write",
                              salt->buckets),
       .help = fmt::format("write `splits: {{regions: {}}}`, which splits at `{}` to `{}`", salt->buckets,
                           to_string_binary(salt->bytes_of(1)),
                           to_string_binary(salt->bytes_of(salt->buckets - 1)))});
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
  const auto count = static_cast<double>(regions.size());
  const double limit = check.threshold("uneven-splits", "skew");
  const KeyPart& lead = table.row_key.parts[table.row_key.lead()];
  // A plain range is only taken to be even; a sample, where there is one, knows better.
  const bool is_assumed = lead.as<FieldPart>() != nullptr;
  const bool knows_shares = !is_assumed || scatters(lead) || table.workload.sample.empty();
  const double largest =
      std::max_element(shares.begin(), shares.end(), [](auto a, auto b) { return a.least < b.least; })->least;

  Finding finding{.span = table.splits.span, .help = cure_for_misfit(table, regions.size())};
  if (!unreachable.empty())
    finding.proof = {fmt::format("{}, and {}", describe_opening(space), describe_splits(regions))};
  if (knows_shares && largest * count > limit + 1e-9) {
    finding.proof.push_back(describe_shares(shares) +
                            (is_assumed ? fmt::format(", if the values of `{}` are evenly used",
                                                      table.fields[lead.inputs()[0]].name)
                                        : ""));
    finding.rule = "uneven-splits";
    finding.message = fmt::format("one of the {} gets {:.1f} times its share of the keys",
                                  format_count(count, "region"), largest * count);
    if (table.splits.kind == Splits::Kind::planned)
      finding.help = "use a number of regions that divides the number of buckets, or more buckets";
  }
  const bool leaves_few = count / (count - static_cast<double>(unreachable.size())) > limit;
  if (!unreachable.empty() && (leaves_few || finding.rule.empty())) {
    finding.rule = leaves_few ? "unreachable-regions" : "dead-region";
    finding.message =
        fmt::format("no key can reach {} of the {}", unreachable.size(), format_count(count, "region"));
    if (!leaves_few && unreachable == std::vector<size_t>{0})
      finding.help = "remove the first split key: no row sorts before it";
  }
  if (!unreachable.empty()) finding.label = name_regions(unreachable) + " will stay empty";
  if (!finding.rule.empty()) check.report(std::move(finding));
}

}  // namespace hbplan
