#include "base/files.h"

#include <filesystem>

#include "base/finding.h"
#include "support/sandbox.h"

namespace hbplan {

TEST_CASE("a replaced file keeps its links and mode, and no draft stays") {
  const testing::Sandbox box;
  REQUIRE(box.run("echo old > real; chmod 640 real; ln -s real link").status == 0);
  write_file(box.path("link"), "new");
  CHECK(box.run("stat -c %a real; readlink link; cat real; echo; ls").out == "640\nreal\nnew\nlink\nreal\n");
  CHECK_THROWS_AS(write_file(box.path("missing/file"), "x"), Error);
  CHECK_THROWS_WITH(write_file("/dev/full", "x"), "cannot write /dev/full: No space left on device");
}

TEST_CASE("a scratch folder goes with its owner") {
  std::string path;
  {
    const ScratchPath folder = ScratchPath::folder();
    path = folder.path();
    write_file(path + "/file", "x");
  }
  CHECK_FALSE(std::filesystem::exists(path));
}

TEST_CASE("columns count characters") {
  const Span span{make_source("t", "a\r\n名字: x"), 11, 1};
  CHECK(span.text() == "x");
  CHECK(span.line() == 2);
  CHECK(span.column() == 5);
}

}  // namespace hbplan
