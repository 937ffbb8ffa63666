// What a report says, with no layout. The files of sections/ build a Document, and text.cpp, markdown.cpp and
// html.cpp each render one.
//
// All text here is raw, and may come from a user: a renderer escapes it. In sentences, `this` is code.
// A renderer unpacks Document and Section whole and visits every Block, so it stops compiling when one of
// them gains a part that it does not handle.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/finding.h"
#include "report/figures.h"
#include "review/verdict.h"

namespace hbplan {

struct ItemList {
  struct Item {
    std::string name;  // Empty where the text goes on from the item above.
    std::string text;
    bool is_nested = false;  // Under the item above.
  };
  std::vector<Item> items;
};

struct BulletList {
  std::vector<std::string> bullets;
};

// Lines to copy, with their indentation.
struct CodeBlock {
  std::vector<std::string> lines;
};

struct DataTable {
  enum class Align { left, right };
  struct Column {
    std::string title;
    Align align = Align::right;
  };
  struct Cell {
    Cell(std::string value) : text(std::move(value)) {}
    Cell(const char* value) : text(value) {}
    // A percentage, which HTML also draws as a bar.
    static Cell of_share(double share);

    std::string text;
    std::optional<double> share;
  };
  // A last column that is drawn with characters. It stands in for a figure in formats that have none.
  struct Sketch {
    std::string axis;
    std::vector<std::string> rows;
    std::string legend;
  };

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;  // Each has a cell for every column.
  std::optional<Sketch> sketch;
  std::string legend;
  ItemList notes;

  // The same table, with its sketch as an ordinary column and legend.
  [[nodiscard]] DataTable with_sketch() const;
  // The positions of the columns that have a title or any text.
  [[nodiscard]] std::vector<size_t> filled_columns() const;
};

using Block = std::variant<ItemList, BulletList, CodeBlock, DataTable>;

struct Section {
  std::string title;
  std::string subtitle;
  bool wraps_subtitle = false;  // In a terminal.
  std::vector<Figure> figures;  // Only HTML draws them, above the blocks.
  std::vector<Block> blocks;

  // Adds to the last block if that is a list of items, and otherwise starts one.
  Section& item(std::string name, std::string text, bool is_nested = false);
  Section& add(Block block);
};

// The answer, which comes first.
struct Summary {
  struct KeyNumber {
    std::string value, name;
  };
  enum class Emphasis { none, strong, good };

  std::string table;
  std::optional<Verdict::Kind> verdict;  // It is shown with the count of findings.
  std::string sentence;
  Emphasis emphasis = Emphasis::none;
  std::string basis;               // What the answer rests on; may be empty.
  std::vector<KeyNumber> numbers;  // Only HTML shows them. The sections have them too.
};

// How to create the table in the HBase shell.
struct TableCreation {
  std::string script;  // With no line break at its end.
  std::string splits;  // The text of a SPLITS_FILE.
  size_t split_count = 0;
  bool has_many_splits = false;
  std::string splits_file;  // The name under which the script reads them; empty if it needs no file.
};

struct Document {
  std::optional<Summary> summary;
  Findings findings;
  std::vector<Section> sections;
  std::optional<TableCreation> creation;
  std::string disclaimer;

  // The reference lasts until the next section is added.
  Section& add_section(std::string title, std::string subtitle = "");
};

// "PASS", "FAIL" or "UNPROVEN".
std::string name_verdict(Verdict::Kind verdict);

}  // namespace hbplan
