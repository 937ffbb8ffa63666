// Ready-made row keys: one a line, with \xNN for any byte, as the HBase shell prints them.
#include <algorithm>

#include "workload/formats/text_source.h"

namespace hbplan {
namespace {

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
      const std::string_view line = without_byte_order_mark(chunk.text.substr(start, end - start));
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

class KeyListSource final : public TextSource {
 public:
  static bool recognises(std::string_view /*head*/, const Table& table) { return table.workload.lists_keys; }

  KeyListSource(const Table& /*table*/, size_t slots) : TextSource(slots) {}

  bool add_columns(size_t /*slot*/, SampleColumns& /*columns*/) override { return false; }

 protected:
  // A first line such as `row_key` is a header.
  SampleLayout find_layout(std::string_view head, const std::string& file,
                           const SampleLayout* /*previous*/) override {
    const size_t start = text_start(head);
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
    return {.first_row = is_header ? start + line.size() : start};
  }

  [[nodiscard]] std::unique_ptr<ChunkParser> make_parser() const override {
    return std::make_unique<KeyListParser>();
  }
};

}  // namespace

SampleFormat key_list_format() { return format_of<KeyListSource>(); }

}  // namespace hbplan
