#include "support/paths.h"
#include "support/sandbox.h"

namespace hbplan {

TEST_CASE("the rule reference and the JSON Schemas are those that the program gives") {
  const testing::Outcome outcome = testing::Sandbox().run(
      "'" + testing::source_path("scripts/update_generated.py") + "' --check --program hbplan");
  INFO(outcome.err);
  CHECK(outcome.status == 0);
}

}  // namespace hbplan
