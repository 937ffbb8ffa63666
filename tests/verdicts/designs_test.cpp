// A few small designs of every kind. `bench/run verdicts` judges thousands, at all sizes.
#include "support/paths.h"
#include "support/sandbox.h"
#include "verdicts/model/design.h"
#include "verdicts/model/trial.h"

namespace hbplan {

TEST_CASE("no sound design fails, and no hot one passes") {
  const testing::Sandbox box;
  int sound = 0, hot = 0, passed = 0, explained = 0;
  for (uint64_t seed = 0; seed < 2 * model::kinds().size(); ++seed) {
    const model::Trial trial = model::run_trial(seed, testing::binary_path(), box.path(""), 8, 10'000);
    INFO("seed ", seed, ", ", trial.describe());
    if (trial.truth() == model::Trial::Truth::sound) {
      CHECK(trial.verdict != "fail");
      ++sound;
      passed += trial.verdict == "pass" ? 1 : 0;
    } else if (trial.truth() == model::Trial::Truth::hot) {
      CHECK(trial.verdict != "pass");
      ++hot;
      explained += trial.verdict == "fail" && trial.cause == trial.true_cause ? 1 : 0;
    }
  }
  // UNPROVEN for all would meet the checks above.
  CHECK(std::min(sound, hot) >= 10);
  CHECK(passed >= 0.85 * sound);
  CHECK(explained >= 0.85 * hot);
}

TEST_CASE("large designs that are easy to misjudge") {
  const testing::Sandbox box;
  const auto judge = [&](uint64_t seed, const std::string& kind) {
    const model::Trial trial = model::run_trial(seed, testing::binary_path(), box.path(""));
    REQUIRE(trial.kind == kind);
    return trial;
  };
  // The splits divide the large tenants, and the rare ones fill the last regions.
  const model::Trial tenants = judge(101'209, "unequal tenants");
  CHECK(tenants.truth() == model::Trial::Truth::sound);
  CHECK(tenants.verdict != "fail");
  for (const auto& [seed, kind] : {
           std::pair{101'285, "a few long jobs at a time"},  // Each job outlasts the sample.
           {200'116, "new users are the busiest"},           // Their share grows after the sample.
           {200'485, "date first"},                          // The sample lies within one hour of the day.
           {201'130, "time zones"},                          // The sample is thin.
       }) {
    const model::Trial trial = judge(seed, kind);
    CHECK(trial.truth() == model::Trial::Truth::hot);
    CHECK(trial.verdict != "pass");
  }
}

}  // namespace hbplan
