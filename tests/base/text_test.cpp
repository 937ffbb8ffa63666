#include "base/text.h"

#include "base/units.h"
#include "support/sandbox.h"

namespace hbplan {

TEST_CASE("the nearest name is offered only when it is near") {
  const std::vector<std::string_view> names{"versions", "min_versions", "ttl", "GZ", "SNAPPY"};
  CHECK(suggest("VERSION", names) == "did you mean `versions`?");
  CHECK(suggest("tlt", names) == "did you mean `ttl`?");
  CHECK(suggest("GZIP", names) == "did you mean `GZ`?");
  CHECK(suggest("colour", {"a", "b"}) == "use `a` or `b`");
}

TEST_CASE("printable text cannot drive a terminal") {
  CHECK(printable("a\x1B[2Jb\n") == "a\\x1B[2Jb\\x0A");
  CHECK(printable("中文\xFF\xC2\x9B") == "中文\\xFF\\xC2\\x9B");
  CHECK(abbreviate("一二三四五六", 5) == "一二...");
}

TEST_CASE("quantities are read as people type them") {
  CHECK(parse_size("10GB") == 10737418240);
  CHECK(parse_size("1.5 gib") == 1610612736);
  CHECK(parse_size("1GB 512MB") == 1610612736);
  CHECK(parse_duration_ms("30d") == 2592000000);
  CHECK(parse_duration_ms("1 DAY 2 hours") == 93600000);
  CHECK(parse_duration_ms("600") == 600000);
  CHECK(parse_number("50,000,000") == 5e7);
  for (const char* bad : {"", "d", "30 parsecs", "1,5d", "1e30", "nan", "1d 2"})
    CHECK_FALSE(parse_duration_ms(bad));
}

TEST_CASE("quantities are written for people") {
  CHECK(format_count(-123456) == "-123,456");
  CHECK(format_count(1000, "family") == "1,000 families");
  CHECK(format_count(2, "key") == "2 keys");
  CHECK(format_bytes(1048575) == "1.0 MiB");
  CHECK(format_duration(5400000) == "1.5 h");
}

}  // namespace hbplan
