#include "read/hbase_shell/describe.h"

#include <algorithm>

#include "key/bytes.h"
#include "read/passages/passages.h"
#include "read/ruby/scanner.h"
#include "spec/attributes.h"

namespace hbplan::hbase_shell {
namespace {

using Kind = Value::Kind;

// It looks like Ruby, but escapes no quote and, in 1.x, leaves a brace open.
class DescribeParser {
 public:
  DescribeParser(const Snippet& snippet, Heap& heap)
      : excerpt_(snippet), text_(snippet.text()), heap_(heap) {}

  Values parse() {
    const size_t heading = text_.find(kFamiliesHeading);
    text_ = text_.substr(0, heading);
    skip_blanks();
    Values arguments{take_until(skip_while(text_, at_, [](char c) { return c != ',' && !is_blank(c); })),
                     heap_.make(Kind::hash, {})};
    if (take(",") && take("{")) read_pairs(*arguments[1].collection, Part::table, 0);
    expect_end();
    text_ = excerpt_.text();
    at_ = heading + kFamiliesHeading.size();
    while (take("{")) {
      arguments.push_back(heap_.make(Kind::hash, {}));
      read_pairs(*arguments.back().collection, Part::family, 0);
      take(",");
    }
    expect_end();
    if (arguments.size() == 2) fail();  // Every table has a family, so the text was cut or changed.
    return arguments;
  }

 private:
  enum class Part { table, family, metadata, configuration };

  void skip_blanks() { at_ = skip_while(text_, at_, is_blank); }

  bool take(std::string_view mark) {
    skip_blanks();
    if (!text_.substr(at_).starts_with(mark)) return false;
    at_ += mark.size();
    return true;
  }

  [[noreturn]] void fail() const {
    throw ruby::SyntaxFault{at_, "this is not how `describe` goes on", false};
  }

  void expect_end() {
    skip_blanks();
    if (at_ < text_.size()) fail();
  }

  Value take_until(size_t end) {
    Value value = Value::of_string(std::string(text_.substr(at_, end - at_)));
    value.place = excerpt_.place(at_, end);
    at_ = end;
    return value;
  }

  // After its opening quote. It ends at the quote that one of `followers` comes after.
  Value take_quoted(std::string_view followers) {
    for (size_t end = text_.find('\'', at_); end != std::string_view::npos; end = text_.find('\'', end + 1)) {
      const size_t next = skip_while(text_, end + 1, is_blank);
      if (next == text_.size() || followers.find(text_[next]) == std::string_view::npos) continue;
      Value value = take_until(end);
      ++at_;
      return value;
    }
    fail();
  }

  static bool is_implied(Part part, std::string_view key, std::string_view value) {
    if (part == Part::metadata)
      return key == "SPLITS_FILE" || (key == "hbase.store.file-tracker.impl" && value == "DEFAULT");
    if (part != Part::family) return key == "METHOD";  // 0.94 prints it, as `alter` would take it.
    if (key == "INDEX_BLOCK_ENCODING" || key == "ENCODE_ON_DISK" || (key == "TTL" && value == "FOREVER"))
      return true;
    const AttributeDefinition* definition = find_attribute(Level::family, key);
    return definition != nullptr && equal_ignoring_case(value, definition->default_value);
  }

  void read_pairs(Collection& into, Part part, size_t depth) {
    if (depth > 2) fail();
    for (bool more = !take("}"); more; more = take(",")) {
      // 1.x opens a brace of its own for CONFIGURATION.
      while (part == Part::table && take("{")) continue;
      const Value key = take("'") ? take_quoted("=") : take_until(skip_while(text_, at_, [](char c) {
        return is_word_character(c) || c == '$';
      }));
      if (!take("=>")) fail();
      if (take("'")) {
        Value value = take_quoted(",}");
        if (part != Part::configuration && key.text != "NAME") value.text = decode_escapes(value.text);
        // The words after a TTL or a size only repeat it.
        if (key.text == "TTL" || key.text.ends_with("SIZE"))
          value.text.resize(std::min(value.text.size(), value.text.find_first_of(" S")));
        if (!is_implied(part, key.text, value.text)) heap_.store(into, key, value);
      } else if (!take("{")) {
        fail();
      } else if (key.text == "TABLE_ATTRIBUTES") {
        read_pairs(into, part, depth + 1);
      } else {
        const Value inner = heap_.make(Kind::hash, {});
        read_pairs(*inner.collection, key.text == "METADATA" ? Part::metadata : Part::configuration,
                   depth + 1);
        heap_.store(into, key, inner);
      }
      if (take("}")) return;
    }
    if (part != Part::table && !into.items.empty()) fail();
  }

  const Snippet& excerpt_;
  std::string_view text_;
  Heap& heap_;
  size_t at_ = 0;
};

}  // namespace

Values parse_describe(const Snippet& snippet, Heap& heap) { return DescribeParser(snippet, heap).parse(); }

}  // namespace hbplan::hbase_shell
