// The manual's specs must load, its commands must print what it shows, and its links must lead somewhere.
#include <filesystem>

#include "spec/read_spec.h"
#include "support/paths.h"
#include "support/sandbox.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> pages() {
  std::vector<std::string> paths{testing::source_path("README.md"), testing::source_path("CHANGELOG.md")};
  for (const fs::directory_entry& entry : fs::directory_iterator(testing::source_path("docs"))) {
    if (entry.path().extension() == ".md") paths.push_back(entry.path());
  }
  return paths;
}

struct Block {
  std::string language;
  std::vector<std::string> lines;
};

std::vector<Block> blocks_of(const std::string& path) {
  std::vector<Block> blocks;
  bool inside = false;
  const Source page = read_source(path);
  for (const std::string_view line : split(page->text(), '\n')) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({std::string(line.substr(3))});
    } else if (inside) {
      blocks.back().lines.emplace_back(line);
    }
  }
  return blocks;
}

// A line that starts with "$ " is a command. The lines after it are its output, where "..." skips some.
void check_console(const testing::Sandbox& box, const Block& block) {
  std::string output;
  for (const std::string& line : block.lines) {
    CAPTURE(line);
    if (line.starts_with("$ ")) {
      const testing::Outcome outcome =
          box.run("(" + replace_all(line.substr(2), "scripts/run ", "hbplan ") + "\n) 2>&1");
      INFO(outcome.out);
      REQUIRE(outcome.status < 2);
      output = "\n" + outcome.out;
    } else if (!line.empty() && trim(line) != "...") {
      REQUIRE(testing::has(output, "\n" + line + "\n"));
      output.erase(0, output.find("\n" + line + "\n") + line.size() + 1);
    }
  }
}

}  // namespace

TEST_CASE("the commands and specs in the manual work") {
  for (const std::string& path : pages()) {
    CAPTURE(path);
    const testing::Sandbox box;
    fs::copy(testing::source_path("examples"), box.path("examples"), fs::copy_options::recursive);
    // The examples of the rules have a test of their own, and half of them are faulty on purpose.
    for (const Block& block : path.ends_with("/rules.md") ? std::vector<Block>() : blocks_of(path)) {
      const std::string text = join(block.lines, "\n") + "\n";
      // A block that starts with a comment of one word, such as "# events.yaml", is that file.
      if (text.starts_with("# ") && block.lines[0].find(' ', 2) == std::string::npos)
        box.write(block.lines[0].substr(2), text);
      if (block.language == "console") check_console(box, block);
      if (block.language != "yaml" || ("\n" + text).find("\ntable:") == std::string::npos) continue;
      for (const Spec& spec : read_specs(make_source(path, text))) {
        for (const Finding& finding : spec.findings) FAIL_CHECK(finding.message);
      }
    }
  }
}

TEST_CASE("the manual's links lead to files") {
  for (const std::string& path : pages()) {
    const std::string text = read_source(path)->text();
    for (size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      if (text.substr(text.rfind('\n', at) + 1, 4) == "    ") continue;  // Code.
      const std::string target = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
      INFO(path, ": ", target);
      CHECK((target.starts_with("http") || fs::exists(fs::path(path).parent_path() / target)));
    }
  }
}

}  // namespace hbplan
