#include "verdicts/model/trial.h"

#include <fmt/compile.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <span>

#include "verdicts/model/keys.h"

namespace model {
namespace {

// So many writes a server keep the truth's own random variation in a stretch near a fifth.
constexpr int64_t kWritesPerServer = 5000;
constexpr int kStretches = 40, kPlacements = 12;

Records populate(const Design& design, int64_t size, int period, Dice& dice, bool is_boundless = false) {
  Records records =
      design.make({size, kStart + period * design.span, design.span, period, dice, is_boundless});
  std::ranges::stable_sort(records, {}, &Record::time);
  for (size_t i = 0; i < records.size(); ++i) {
    records[i].time -= records[i].time % design.time_step;
    records[i].number = (period + 1) * int64_t{100'000'000} + static_cast<int64_t>(i);
  }
  return records;
}

Records take_sample(const Design& design, const Records& population, Dice& dice) {
  const Sampling sampling = design.samplings[dice.below(std::ssize(design.samplings))];
  if (sampling == Sampling::fewer_users) return populate(design, design.sample_size, 0, dice);
  // Where records come in visits, a sample is taken from a population that has them.
  const bool has_visits = std::ranges::count(design.samplings, Sampling::fewer_users) > 0;
  const Records with_visits = has_visits ? populate(design, 3 * std::ssize(population), 0, dice) : Records();
  const Records& all = has_visits ? with_visits : population;
  Records sample;
  if (sampling == Sampling::consecutive) sample.assign(all.begin(), all.begin() + design.sample_size);
  for (int64_t i = 0; sampling == Sampling::thinned && i < std::ssize(all); ++i) {
    if (dice.below(std::ssize(all) - i) < design.sample_size - std::ssize(sample)) sample.push_back(all[i]);
  }
  if (design.is_listed_by_id) std::ranges::stable_sort(sample, {}, &Record::id);
  return sample;
}

// Most runs only count, which is quick; as updates, their records need no check for losses.
nlohmann::json review(const Design& design, const Records& sample, bool stores, const std::string& hbplan,
                      const std::string& folder) {
  std::string text = "ts,id,group,day,n\n";
  for (const Record& r : sample)
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("{},{},{},{},{}\n"), r.time, id_text(r),
                   group_text(r), day_text(r), r.number);
  std::ofstream(folder + "/sample.csv") << text;
  std::ofstream(folder + "/spec.yaml") << fmt::format(
      "table: t\nfields: {{ts: time, id: string, group: string, day: string, n: int}}\n"
      "row_key: {{separator: _, parts: [{}, n]}}\nfamilies: {{d: {{compression: SNAPPY}}}}\nsplits: {}\n"
      "workload: {{sample: sample.csv, writes: {}{}}}\ncluster: {{region_servers: {}}}\n",
      design.key.parts,
      design.splits.empty() ? fmt::format("{{regions: {}}}", design.regions) : design.splits,
      stores ? "insert" : "upsert", design.has_time ? ", time: ts" : "", design.servers);
  const std::string command = fmt::format(
      "'{0}' review '{1}/spec.yaml' {2} --threads 1 --fail-on never --format json -o '{1}/report.json'",
      hbplan, folder, stores ? "" : "--no-storage");
  // NOLINTNEXTLINE(bugprone-command-processor): the real command is what is tested.
  if (std::system(command.c_str()) != 0) throw std::runtime_error("this failed: " + command);
  return nlohmann::json::parse(std::ifstream(folder + "/report.json"));
}

std::vector<std::string> start_keys(const nlohmann::json& report) {
  std::vector<std::string> keys;
  for (const nlohmann::json& region : report["regions"]) {
    const std::string text = region["start_key"];
    std::string& key = keys.emplace_back();
    for (size_t i = 0; i < text.size(); i += text[i] == '\\' ? 4 : 1)
      key += text[i] == '\\' ? static_cast<char>(std::stoi(text.substr(i + 2, 2), nullptr, 16)) : text[i];
  }
  return keys;
}

double server_skew(std::vector<double> writes, double total, size_t servers, Dice& dice) {
  servers = std::min(servers, writes.size());
  double busiest = 0;
  for (int placement = 0; placement < kPlacements; ++placement) {
    for (size_t i = writes.size(); i > 1; --i)
      std::swap(writes[i - 1], writes[dice.below(static_cast<int64_t>(i))]);
    std::vector<double> loads(servers);
    for (size_t region = 0; region < writes.size(); ++region) loads[region % servers] += writes[region];
    busiest += std::ranges::max(loads) / kPlacements;
  }
  const size_t most_regions = (writes.size() + servers - 1) / servers;
  return busiest / total / (static_cast<double>(most_regions) / static_cast<double>(writes.size()));
}

double peak_skew(const Design& design, const Records& records, const std::vector<std::string>& starts,
                 Dice& dice) {
  std::vector<double> skews;
  const size_t size = records.size() / kStretches;
  for (size_t stretch = 0; stretch < kStretches; ++stretch) {
    std::vector<double> writes(starts.size());
    for (const Record& record : std::span(records).subspan(stretch * size, size)) {
      const std::string key = design.key.bytes(record).append("_").append(std::to_string(record.number));
      ++writes[std::ranges::upper_bound(starts, key) - starts.begin() - 1];
    }
    skews.push_back(server_skew(std::move(writes), static_cast<double>(size), design.servers, dice));
  }
  std::ranges::sort(skews, std::greater());
  return skews[kStretches / 10 - 1];
}

}  // namespace

std::string Trial::describe() const {
  return fmt::format("{}: {} servers, {} regions, {} records; truth {:.2f} {}; {} {:.2f} {}: {}", kind,
                     servers, regions, records, true_skew, true_cause, verdict, peak, cause, summary);
}

Trial run_trial(uint64_t seed, const std::string& hbplan, const std::string& folder, int most_servers,
                int64_t most_records) {
  Dice dice(seed);
  const Kind& kind = kinds()[seed % kinds().size()];
  Design design{.servers = static_cast<int>(dice.scale(4, most_servers + 1))};
  design.regions = design.servers * static_cast<int>(dice.scale(1, 26));
  design.sample_size = static_cast<int64_t>(dice.scale(2000, static_cast<double>(most_records)));
  kind.describe(design, dice);

  const int64_t size = kWritesPerServer * design.servers;
  const Records population = populate(design, std::max(size, design.sample_size), 0, dice, true);
  constexpr int kOneInMany = 10;
  const bool stores = dice.below(kOneInMany) == 0;
  const nlohmann::json report = review(design, take_sample(design, population, dice), stores, hbplan, folder);
  const std::vector<std::string> starts = start_keys(report);
  return {.kind = kind.name,
          .servers = design.servers,
          .regions = static_cast<int>(starts.size()),
          .records = design.sample_size,
          .true_skew = std::max(peak_skew(design, population, starts, dice),
                                peak_skew(design, populate(design, size, 1, dice, true), starts, dice)),
          .true_cause = design.cause,
          .verdict = report["verdict"],
          .cause = report["skew"]["verdict"],
          .summary = report["summary"],
          .peak = report["skew"]["server"]["without_chance"]};
}

}  // namespace model
