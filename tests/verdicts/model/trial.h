// Gives hbplan a sample of one design, and holds its answer against the whole population and a later period.
#pragma once

#include <cstdint>
#include <string>

namespace model {

struct Trial {
  // A design within a quarter of the limit of 2 is neither.
  enum class Truth { sound, hot, borderline };

  std::string kind;
  int servers = 0, regions = 0;
  int64_t records = 0;
  double true_skew = 0;  // Reached in stretches that hold a tenth of the writes, today or later.
  std::string true_cause;
  std::string verdict, cause, summary;  // hbplan's.
  double peak = 0;

  [[nodiscard]] Truth truth() const {
    return true_skew <= 1.5 ? Truth::sound : true_skew >= 2.5 ? Truth::hot : Truth::borderline;
  }
  [[nodiscard]] std::string describe() const;
};

// The seed picks the kind in turn, and all else at random. It writes spec.yaml and sample.csv into `folder`.
Trial run_trial(uint64_t seed, const std::string& hbplan, const std::string& folder, int most_servers = 100,
                int64_t most_records = 200'000);

}  // namespace model
