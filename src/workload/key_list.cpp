#include "workload/key_list.h"

namespace hbplan {
namespace {

constexpr std::string_view kFieldName = "the row key";

class KeyListParser : public ChunkParser {
 public:
  size_t parse(const Chunk& chunk, Records& records, std::vector<uint32_t>& offsets,
               BadValues& /*bad*/) override {
    std::vector<std::string_view>& keys = records.columns[0].text;
    keys.clear();
    offsets.clear();
    for (size_t start = 0, end = 0; start < chunk.text.size(); start = end + 1) {
      end = std::min(chunk.text.find_first_of("\r\n", start), chunk.text.size());
      // Blanks around a key are part of it.
      const std::string_view line = chunk.text.substr(start, end - start);
      if (trim(line).empty()) continue;
      offsets.push_back(static_cast<uint32_t>(start));
      keys.push_back(line.find('\\') == std::string_view::npos ? line
                                                               : records.arena.copy(decode_escapes(line)));
    }
    records.size = keys.size();
    return count_line_ends(chunk.text);
  }

  [[nodiscard]] std::pair<size_t, size_t> locate(std::string_view record, const SampleLayout& /*layout*/,
                                                 FieldId /*field*/) const override {
    return {0, record.size()};
  }
};

}  // namespace

bool takes_key_list(const Table& table) { return table.fields.empty() && !table.has_key(); }

Table with_listed_keys(Table table) {
  table.fields.push_back({.name = std::string(kFieldName)});
  table.row_key = {.parts = {{FieldPart{}, table.span}}, .span = table.span};
  // Nothing tells two records from two writes of one.
  table.workload.writes = Writes::upsert;
  return table;
}

bool has_listed_keys(const Table& table) {
  return table.fields.size() == 1 && table.fields[0].name == kFieldName && !table.fields[0].span;
}

SampleLayout key_list_layout(std::string_view head, size_t start, const std::string& file) {
  const std::string_view line = head.substr(start, head.find_first_of("\r\n", start) - start);
  const auto is_named = [&](std::string_view ending) { return file.find(ending) != std::string::npos; };
  if ((is_named(".csv") || is_named(".tsv") || is_named(".json")) &&
      line.find_first_of(",\t{") != std::string_view::npos) {
    throw Error(fmt::format("{} has columns, and the spec has no row key to build from them", file),
                "add `row_key`, or give a list of ready-made keys, one a line, in a .txt file");
  }
  if (head.find(" column=") != std::string_view::npos &&
      head.find(", timestamp=") != std::string_view::npos) {
    throw Error(fmt::format("{} is the output of the shell's `scan`, not a list of keys", file),
                R"(keep one key for each row: sed -n 's/^ \(.*[^ ]\) *column=.*/\1/p' | uniq | shuf)");
  }
  const std::string name = plain_name(trim(line));
  const bool is_header = name == "rowkey" || name == "key" || name == "row";
  return {.is_key_list = true, .first_row = is_header ? start + line.size() : start};
}

std::unique_ptr<ChunkParser> make_key_list_parser() { return std::make_unique<KeyListParser>(); }

}  // namespace hbplan
