// The three renderers, on a document that no review would build.
#include "report/html.h"
#include "report/markdown.h"
#include "report/text.h"
#include "support/sandbox.h"

namespace hbplan::testing {
namespace {

// Every kind of block. Each piece of text is a tag followed by a terminal's escape character.
Document every_block(std::vector<std::string>& names) {
  const auto text = [&](const std::string& name) { return "<" + names.emplace_back(name) + ">\x1B"; };
  Document document{
      .summary = Summary{.table = text("name"), .sentence = text("sentence"), .basis = text("basis")},
      .findings = {{.rule = "rule", .message = text("message"), .proof = {text("proof")}}},
      .disclaimer = text("disclaimer")};
  DataTable table{.columns = {{text("column")}}, .legend = text("legend")};
  table.rows.push_back({text("cell")});
  table.notes.items.push_back({"", text("note")});
  document.add_section(text("heading"), text("subtitle"))
      .item(text("item"), text("value"))
      .add(BulletList{{text("bullet")}})
      .add(CodeBlock{{"some <code>\x1B"}})
      .add(std::move(table));
  return document;
}

std::string as_text(const Document& document) {
  Page page(false);
  write_document(document, page);
  return page.text();
}

TEST_CASE("each format shows every kind of block, and keeps its text as text") {
  std::vector<std::string> names;
  const Document document = every_block(names);
  REQUIRE(document.sections[0].blocks.size() == std::variant_size_v<Block>);
  const std::string text = as_text(document), markdown = to_markdown(document), html = to_html(document);
  for (const std::string& name : names) {
    CHECK(has(text, "<" + name + ">\\x1B"));
    for (const std::string& markup : {markdown, html}) {
      CHECK(has(markup, "&lt;" + name + "&gt;"));
      CHECK_FALSE(has(markup, "<" + name + ">"));
    }
  }
  CHECK(has(text, "\nsome <code>\\x1B\n"));
  CHECK(has(markdown, "```\nsome <code>\\x1B\n```"));
  CHECK(has(html, "<pre>some &lt;code&gt;\\x1B</pre>"));
  CHECK_FALSE(has(text + markdown + html, "\x1B"));
}

TEST_CASE("a terminal sets a table apart, and keeps its notes under it") {
  DataTable table{.columns = {{"key", DataTable::Align::left}, {"share"}}};
  table.rows.push_back({"a", DataTable::Cell::of_share(0.05)});
  table.sketch = {"time", {"##"}, "# busy"};
  table.notes.items.push_back({"assumed", "little"});
  Document document{.creation = TableCreation{.script = "create 't', 'd'"}};
  document.add_section("Title", "more").item("one", "1").add(table).item("two", "2", true);
  CHECK(as_text(document) == R"(Title: more
  one            1

  key  share  time
  a     5.0%  ##
  # busy
  assumed        little

    two          2

Create the table
  create 't', 'd'
)");
}

TEST_CASE("the page goes by what a block is, never by its words") {
  DataTable table{.columns = {{"key"}, {"share"}}};
  table.rows.push_back({"50%", DataTable::Cell::of_share(0.25)});
  table.sketch = {"time", {"sketched"}};
  Document document{.summary = Summary{.table = "t"}};
  document.add_section("Writes").add(table);
  document.add_section("Any title").figures.emplace_back(FamilyFigure{"d", 1, 2, 3, 4});
  const std::string html = to_html(document);
  CHECK(has(html, "--share:25.0%"));
  CHECK_FALSE(has(html, "--share:50%"));
  CHECK(has(html, "<figure class=\"family\""));
  CHECK_FALSE(has(html, "<figure class=\"heatmap"));
  CHECK_FALSE(has(html, "sketched"));
  CHECK(has(to_markdown(document), "| 50% | 25.0% | sketched |"));
}

}  // namespace
}  // namespace hbplan::testing
