// Scores row keys and picks among them. Only the skew is slow to measure, so keys are taken in the order of
// what they would score if they were even, until none of the rest can win.
#pragma once

#include <functional>

#include "advise/advice.h"
#include "advise/identity.h"
#include "advise/write_skew.h"

namespace hbplan {

// Rows past this size are slow to read whole, and at 1 GiB HBase refuses to.
inline constexpr double kLargeRowBytes = 10 << 20;

// Queries with no rate count as one a second.
double rate_of(const Query& query);

class Search {
 public:
  // The arguments must outlive it. `skews` may serve several searches.
  Search(const Table& table, const RuleBook& rules, Profile& profile, const Identity& identity,
         WriteSkew& skews, int64_t regions, bool exhaustive);

  // The best key, and then those that beat it clearly at something.
  std::vector<Candidate> best_few();
  Candidate best();
  Candidate judge_own();
  // Whether there is too little to gain from changing one key for the other.
  [[nodiscard]] bool is_as_good(const Candidate& own, const Candidate& best) const;
  // The position of the query with the highest rate among those with a condition.
  [[nodiscard]] std::optional<size_t> busiest() const { return busiest_; }

 private:
  using Objective = std::function<double(const Candidate&)>;

  Candidate judge(RowKey key);
  void measure(Candidate& candidate);
  [[nodiscard]] double overall_cost(const Candidate& candidate) const;
  // Among the keys with a finite objective; even ones come first unless `any_skew`.
  std::optional<Candidate> least(const Objective& objective, bool any_skew = false);

  const Table& table_;
  const RuleBook& rules_;
  Profile& profile_;
  const Identity& identity_;
  WriteSkew& skews_;
  int64_t regions_;
  bool exhaustive_;
  Fields fields_;  // With what the sample shows of negative numbers and early times.
  std::optional<size_t> busiest_;
  std::vector<Candidate> choices_;
};

}  // namespace hbplan
