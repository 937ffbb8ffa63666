#include "base/text.h"
#include "report/markup.h"
#include "support/paths.h"
#include "support/sandbox.h"

namespace hbplan::testing {
namespace {

std::string review(const std::string& options) {
  return Sandbox()
      .run(fmt::format("hbplan review '{}' {}", source_path("examples/action_log/draft.yaml"), options))
      .out;
}

TEST_CASE("both formats have each section of the text, and the DDL") {
  const std::string html = review("--format html"), markdown = review("--format markdown");
  for (const char* title : {"Row key", "Splits", "Queries", "Writes", "Reads", "Storage",
                            "At the declared volume", "Growth over time", "Advice", "Create the table"}) {
    CHECK(has(html, fmt::format("<h2>{}", title)));
    CHECK(has(markdown, fmt::format("<summary><b>{}", title)));
  }
  CHECK(markdown.starts_with("## shop:action_log: FAIL"));
  CHECK(has(markdown, "```ruby\n"));
  CHECK(has(html, "as reviewed, with its errors not fixed"));
  for (const char* figure :
       {"<figure class=\"key\"", "id=\"writes\"", "id=\"reads\"", "<figure class=\"family\"", "<h2>Keys"})
    CHECK(has(html, figure));
}

TEST_CASE("the page and the comment stay small with many regions") {
  CHECK(review("--format html --regions 2000").size() < 1'000'000);
  CHECK(review("--format markdown --regions 2000").size() < 65'536);
}

TEST_CASE("a comment that would be too long keeps its verdict and says what is left out") {
  const Sandbox box;
  std::string spec =
      "table: t\nfields: {a: string, b: string}\nrow_key: {parts: [a]}\nfamilies: [d]\nqueries:\n";
  for (int i = 0; i < 1500; ++i)
    spec += fmt::format("  a_query_with_a_rather_long_name_{}: {{equals: [a]}}\n", i);
  box.write("s.yaml", spec);
  const std::string markdown = box.run("hbplan review s.yaml --format markdown").out;
  CHECK(markdown.size() < 65'536);
  CHECK(markdown.starts_with("## t: "));
  CHECK(has(markdown, "too long for a comment"));
}

TEST_CASE("a field's value is text in both formats") {
  const Sandbox box;
  std::string sample = "who,n\n";
  for (int i = 0; i < 2000; ++i) sample += fmt::format("<script>a|b,{}\n", i);
  box.write("s.csv", sample);
  box.write(
      "s.yaml",
      "table: t\nfields: {who: string, n: int}\nrow_key: {separator: _, parts: [who, n]}\nfamilies: [d]\n"
      "splits: {keys: ['<script>a|b', m, z]}\nworkload: {sample: s.csv}\n");
  const std::string html = box.run("hbplan review s.yaml --format html").out;
  CHECK(has(html, "<td>&lt;script&gt;a|b</td>"));
  CHECK_FALSE(has(html, "<script>a"));
  const std::string markdown = box.run("hbplan review s.yaml --format markdown").out;
  CHECK(has(markdown, "| &lt;script&gt;a\\|b |"));
  CHECK_FALSE(has(markdown.substr(0, markdown.find("```ruby")), "<script>"));
}

TEST_CASE("Markdown makes no markup, link or mention of text") {
  CHECK(escape_markdown("user_id _x_ *y* [a](b)\n") == R"(user_id \_x\_ \*y\* \[a\](b)\\x0A)");
  CHECK(escape_markdown("@ann #1 http://a www.b") ==
        R"(@<!---->ann \#<!---->1 http:<!---->//a www.<!---->b)");
  CHECK(markdown_prose("`a_` and `b|c`") == R"(`a_` and <code>b\|c</code>)");
  CHECK(markdown_prose("`a`b`") == R"(\`a\`b\`)");
  CHECK(fence_for("a ```` b") == "`````");
}

}  // namespace
}  // namespace hbplan::testing
