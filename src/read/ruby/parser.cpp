#include "read/ruby/parser.h"

#include <algorithm>

namespace hbplan::ruby {

Parser::Nesting::Nesting(Parser& parser, bool leaves_do)
    : depth(parser.depth_, parser.depth_ + 1), owner(parser.leaves_do_, leaves_do) {
  // A bracket takes two levels: its own, and that of the operand inside it.
  if (parser.depth_ > 2 * kMaxNesting)
    throw SyntaxFault{parser.in.offset(), fmt::format("it nests deeper than {} levels", kMaxNesting), false};
}

Node Parser::finish(Node node, size_t start) {
  node.place = excerpt_.place(start, in.last_end());
  for (const Node& child : node.children) node.height = std::max(node.height, child.height + 1);
  if (node.height > 4 * kMaxNesting)
    throw SyntaxFault{start, fmt::format("it chains more than {} operations", 4 * kMaxNesting), false};
  return node;
}

Node Parser::literal(Value value, size_t start) {
  Node node = finish({.value = std::move(value)}, start);
  node.value.place = node.place;
  return node;
}

size_t Parser::here() {
  in.peek();
  return in.offset();
}

bool Parser::next_line_has_call() const {
  const std::string_view next = in.rest().substr(1, 300);
  return find_call(next.substr(0, line_end(next, 0))).has_value();
}

void Parser::close(std::string_view mark, size_t opened_at) {
  const size_t before = here();
  in.skip_lines();
  if (mark == "end" ? in.take_word(mark) : in.take(mark)) return;
  const std::optional<Call> next = find_call(in.rest().substr(0, 100));
  if (in.at_end() || (in.offset() > before && next && next->offset == 0))
    throw SyntaxFault{opened_at, fmt::format("the `{}` that would close this is missing", mark), true};
  in.fail_unexpected();
}

Node Parser::top_statement(bool may_be_prose) {
  may_be_prose_ = may_be_prose;
  in.lookalikes.clear();
  long_string_.reset();
  try {
    Node node = statement();
    const bool has_remark = in.sees("//") || in.sees("--") || static_cast<unsigned char>(in.peek()) >= 0x80;
    if (has_remark && in.raw() != kUnknownMark) {
      if (!is_notes_) throw SyntaxFault{in.offset(), "a comment starts with `#`", true};
      in.seek(in.offset() + line_end(in.rest(), 0));
    }
    if (!in.take(";") && !in.sees("\n") && !in.at_end()) in.fail_unexpected();
    return node;
  } catch (const SyntaxFault&) {
    if (long_string_) throw SyntaxFault{*long_string_, "the quote that would close this is missing", true};
    throw;
  }
}

bool Parser::at_body_end() {
  const std::string_view word = in.peek_word();
  return in.at_end() || in.sees("}") || in.sees(")") || word == "end" || word == "else" || word == "elsif" ||
         word == "rescue" || word == "ensure";
}

Node Parser::body() {
  const Nesting nesting(*this, false);
  const size_t start = here();
  Node node{.kind = Kind::sequence};
  while (true) {
    do {
      in.skip_lines();
    } while (in.take(";"));
    if (at_body_end()) return finish(std::move(node), start);
    node.children.push_back(statement());
    if (!in.sees(";") && !in.sees("\n") && !at_body_end()) in.fail_unexpected();
  }
}

Node Parser::negated(Node test) { return make(Kind::method, in.last_end(), "!", std::move(test)); }

Node Parser::statement() {
  const size_t start = here();
  Node node = logical();
  while (true) {
    const std::string_view word = in.peek_word();
    if (word != "if" && word != "unless" && word != "while" && word != "until" && word != "rescue")
      return node;
    in.advance(word.size());
    Node other = logical();
    if (word == "unless" || word == "until") other = negated(std::move(other));
    if (word == "rescue") {
      node = make(Kind::rescue, start, "", std::move(node), std::move(other));
    } else {
      const Kind kind = word == "if" || word == "unless" ? Kind::branch : Kind::loop;
      node = make(kind, start, "", std::move(other), std::move(node), Node());
    }
  }
}

Node Parser::condition() {
  const Nesting nesting(*this, true);
  Node test = logical();
  if (!in.take_word("then") && !in.take_word("do") && !in.sees(";") && !in.sees("\n")) in.fail_unexpected();
  return test;
}

Node Parser::branches(bool is_negated, size_t start) {
  const Nesting nesting(*this, false);
  Node test = condition();
  if (is_negated) test = negated(std::move(test));
  Node then = body();
  Node otherwise = in.take_word("elsif") ? branches(false, start) : in.take_word("else") ? body() : Node();
  return make(Kind::branch, start, "", std::move(test), std::move(then), std::move(otherwise));
}

Node Parser::guarded_body(size_t start) {
  Node node = body();
  while (in.take_word("rescue")) {
    in.advance(std::min(in.rest().find_first_of(";\n"), in.rest().size()));  // The classes that it catches.
    Node handler = body();
    node = make(Kind::rescue, start, "", std::move(node), std::move(handler));
  }
  for (const std::string_view word : {"else", "ensure"}) {
    if (!in.take_word(word)) continue;
    Node after = body();
    node = make(Kind::sequence, start, "", std::move(node), std::move(after));
  }
  close("end", start);
  return node;
}

void Parser::parameters(Node& owner) {
  for (bool more = !in.peek_word().empty() || in.sees("*"); more; more = in.take(",")) {
    const size_t start = here();
    Node parameter{.kind = in.take("*") ? Kind::splat : Kind::name, .name = std::string(in.peek_word())};
    if (parameter.name.empty()) throw SyntaxFault{start, "this kind of parameter is not read", false};
    in.advance(parameter.name.size());
    variables_.insert(parameter.name);
    if (owner.kind == Kind::define && in.take("=")) parameter.children.push_back(expression());
    owner.children.push_back(finish(std::move(parameter), start));
  }
}

void Parser::attach_block(Node& call, bool takes_braces, bool takes_do) {
  const size_t start = here();
  const bool has_braces = takes_braces && in.take("{");
  if (!has_braces && !(takes_do && in.take_word("do"))) return;
  Node block{.kind = Kind::block};
  in.skip_lines();
  if (in.take("|")) {
    parameters(block);
    close("|", start);
  }
  block.children.push_back(has_braces ? body() : guarded_body(start));
  if (has_braces) close("}", start);
  call.children.push_back(finish(std::move(block), start));
}

// After its first word.
Node Parser::keyword_form(std::string_view word, size_t start) {
  if (word == "begin") return guarded_body(start);
  if (word == "next" || word == "break" || word == "return") {
    const std::string_view after = in.peek_word();
    const bool is_bare = at_body_end() || in.sees("\n") || in.sees(";") || after == "if" || after == "unless";
    return make(Kind::jump, start, word, is_bare ? Node() : expression());
  }
  Node node{.kind = word == "def" ? Kind::define : Kind::block};
  if (word == "def") {
    node.name = in.peek_word();
    in.advance(node.name.size());
    const bool has_brackets = in.take("(");
    parameters(node);
    if (has_brackets) close(")", start);
    node.children.push_back(guarded_body(start));
    return finish(std::move(node), start);
  }
  if (word == "for") {
    parameters(node);
    if (!in.take_word("in")) in.fail_unexpected();
    Node items = condition();
    node.children.push_back(body());
    node = make(Kind::method, start, "each", std::move(items), finish(std::move(node), start));
  } else if (word == "while" || word == "until") {
    Node test = word == "until" ? negated(condition()) : condition();
    Node repeated = body();
    node = make(Kind::loop, start, "", std::move(test), std::move(repeated));
  } else {
    node = branches(word == "unless", start);
  }
  close("end", start);
  return finish(std::move(node), start);
}

}  // namespace hbplan::ruby
