// Usage: judge_designs HBPLAN FIRST_SEED COUNT. Prints a line for each design, for bench/verdicts.py to add
// up.
#include <fmt/core.h>

#include <cstdio>

#include "base/files.h"
#include "verdicts/model/trial.h"

int main(int count, char** arguments) {
  if (count != 4) return std::fputs("usage: judge_designs HBPLAN FIRST_SEED COUNT\n", stderr), 2;
  const hbplan::ScratchPath folder = hbplan::ScratchPath::folder();
  const uint64_t first = std::stoull(arguments[2]);
  for (uint64_t seed = first; seed < first + std::stoull(arguments[3]); ++seed) {
    const model::Trial trial = model::run_trial(seed, arguments[1], folder.path());
    constexpr const char* kTruths[] = {"sound", "hot", "borderline"};
    fmt::print("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", seed, trial.kind, trial.records,
               kTruths[static_cast<int>(trial.truth())], trial.verdict,
               trial.cause == trial.true_cause ? "right" : "wrong", trial.describe());
    std::fflush(stdout);
  }
}
