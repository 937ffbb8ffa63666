#include <algorithm>
#include <utility>

#include "read/ruby/parser.h"

namespace hbplan::ruby {

// Takes one character or escape of a string into `text`. A `#{...}`, or an unknown value that Bash put
// here, is returned instead.
std::optional<Node> Parser::string_piece(char opener, char closer, bool interpolates, std::string& text) {
  const size_t at = in.offset();
  const char raw = in.raw();
  in.advance();
  if (raw == kUnknownMark) {
    const size_t length = std::min(in.rest().find(kUnknownMark), in.rest().size());
    Value unknown{.kind = Value::Kind::unknown, .text = std::string(in.rest().substr(0, length))};
    in.advance(length + 1);
    return literal(std::move(unknown), at);
  }
  if (raw == '#' && interpolates && in.raw() == '{') {
    in.advance();
    Node inner = body();
    close("}", at);
    return finish(std::move(inner), at);
  }
  if (raw == '\\' && interpolates) {
    text += in.take_escape();
  } else if (raw == '\\' && (in.raw() == '\\' || in.raw() == closer || in.raw() == opener)) {
    text += in.raw();
    in.advance();
  } else {
    text += raw;
  }
  return std::nullopt;
}

// The opening quote has been taken.
Node Parser::quoted(char opener, char closer, bool interpolates, size_t start) {
  const bool is_curly = !in.lookalikes.empty() && in.lookalikes.back().offset == start;
  Node node{.kind = Kind::text};
  std::string text;
  const auto add = [&](Node part) {
    node.children.push_back(literal(Value::of_string(std::exchange(text, "")), start));
    node.children.push_back(std::move(part));
  };
  for (size_t open = 1;;) {
    const char c = is_curly && in.lookalike() ? in.lookalike()->meant : in.raw();
    const bool breaks_line = c == '\n' && opener == closer;
    if (in.at_end() || (breaks_line && (may_be_prose_ || is_curly || (is_notes_ && next_line_has_call()))))
      throw SyntaxFault{start, "the quote that would close this is missing", true};
    if (breaks_line && !long_string_) long_string_ = start;
    if (c == closer && --open == 0) break;
    if (c == opener && opener != closer) ++open;
    if (std::optional<Node> part = string_piece(opener, closer, interpolates, text)) add(std::move(*part));
  }
  in.take_character();
  if (node.children.empty()) return literal(Value::of_string(std::move(text)), start);
  add(Node());
  return finish(std::move(node), start);
}

// Ruby joins strings that stand side by side.
Node Parser::strings() {
  const size_t first = here();
  Node joined{.kind = Kind::text};
  for (char quote = 0; (quote = in.peek()) == '\'' || quote == '"';) {
    const size_t start = in.offset();
    in.take_character();
    joined.children.push_back(quoted(quote, quote, quote == '"', start));
  }
  return joined.children.size() == 1 ? std::move(joined.children[0]) : finish(std::move(joined), first);
}

Node Parser::percent_literal() {
  const size_t start = here();
  const char type = is_letter(in.raw(1)) ? in.raw(1) : 'Q';
  const size_t prefix = is_letter(in.raw(1)) ? 2 : 1;
  const char opener = in.raw(prefix);
  const size_t bracket = std::string_view("([{<|!/").find(opener);
  if (bracket == std::string_view::npos) in.fail_unexpected();
  in.advance(prefix + 1);
  Node text = quoted(opener, ")]}>|!/"[bracket], type == 'Q' || type == 'W', start);
  if (type == 'q' || type == 'Q') return text;
  if (type == 'w' || type == 'W') return make(Kind::method, start, "split", std::move(text));
  return literal({.kind = Value::Kind::unknown}, start);
}

}  // namespace hbplan::ruby
