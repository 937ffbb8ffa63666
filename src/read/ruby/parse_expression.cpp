#include <algorithm>
#include <utility>

#include "read/ruby/parser.h"

namespace hbplan::ruby {
namespace {

struct Operator {
  std::string_view mark;
  int precedence;
};

// A longer operator is listed before a shorter one that it starts with, such as `<=` before `<`.
constexpr Operator kOperators[]{{"**", 10}, {"*", 9},  {"/", 9},   {"%", 9},  {"+", 8},  {"-", 8},
                                {"<<", 7},  {">>", 7}, {"<=", 5},  {">=", 5}, {"<", 5},  {">", 5},
                                {"==", 4},  {"!=", 4}, {"=~", 4},  {"&&", 3}, {"||", 2}, {"&", 6},
                                {"|", 6},   {"^", 6},  {"...", 1}, {"..", 1}};

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool ends_expression(std::string_view word) {
  return is_among(word, {"and", "do", "else", "elsif", "end", "ensure", "if", "in", "or", "rescue", "then",
                         "unless", "until", "when", "while"});
}

const Operator* operator_at(std::string_view text) {
  if (text.empty() || is_word_character(text[0]) || text[0] == ',' || text[0] == '\n') return nullptr;
  if (text.starts_with("//") || text.starts_with("--")) return nullptr;  // Another language's comment.
  const Operator* found = std::find_if(std::begin(kOperators), std::end(kOperators),
                                       [&](const Operator& each) { return text.starts_with(each.mark); });
  return found == std::end(kOperators) ? nullptr : found;
}

}  // namespace

Node Parser::logical() {
  const size_t start = here();
  const auto operand = [&] { return in.take_word("not") ? negated(expression()) : expression(); };
  Node node = operand();
  for (bool is_and = false; (is_and = in.take_word("and")) || in.take_word("or");) {
    in.skip_lines();
    Node right = operand();
    node = make(is_and ? Kind::both : Kind::either, start, "", std::move(node), std::move(right));
  }
  return node;
}

Node Parser::expression() {
  const size_t start = here();
  Node node = binary(1);
  const bool is_target = node.kind == Kind::name || (node.kind == Kind::method && node.name == "[]");
  if (is_target && in.sees("=") && !in.sees("=>")) return assignment(std::move(node), "", start);
  if (const Operator* operation = operator_at(in.rest()); is_target && operation != nullptr)
    return assignment(std::move(node), operation->mark, start);
  if (!in.take("?")) return node;
  const Nesting nesting(*this, leaves_do_);
  Node then = expression();
  close(":", start);
  Node otherwise = expression();
  return make(Kind::branch, start, "", std::move(node), std::move(then), std::move(otherwise));
}

Node Parser::assignment(Node target, std::string_view operation, size_t start) {
  const Nesting nesting(*this, leaves_do_);
  in.advance(operation.size() + 1);
  in.skip_lines();
  variables_.insert(target.name);
  Node value = expression();
  if (!operation.empty()) {
    if (target.height > 2) throw SyntaxFault{start, "this assignment is not read", false};
    const Kind kind = operation == "||" ? Kind::either : operation == "&&" ? Kind::both : Kind::method;
    value = make(kind, start, operation, target, std::move(value));
  }
  if (target.kind == Kind::name) return make(Kind::assign, start, target.name, std::move(value));
  target.name = "[]=";
  target.children.push_back(std::move(value));
  return finish(std::move(target), start);
}

Node Parser::binary(int least_precedence) {
  const Nesting nesting(*this, leaves_do_);
  const size_t start = here();
  Node node = unary();
  while (true) {
    in.peek();
    const Operator* found = operator_at(in.rest());
    if (found == nullptr || found->precedence < least_precedence || in.raw(found->mark.size()) == '=')
      return node;
    if (in.sees("->")) throw SyntaxFault{in.offset(), "a key and its value are joined by `=>`", true};
    in.advance(found->mark.size());
    // A line of SQL may end in `||`.
    if (is_notes_ && in.sees("\n") && next_line_has_call()) in.fail_unexpected();
    in.skip_lines();
    Node right = binary(found->precedence + (found->mark == "**" ? 0 : 1));
    const Kind kind = found->mark == "||" ? Kind::either : found->mark == "&&" ? Kind::both : Kind::method;
    node = make(kind, start, found->mark, std::move(node), std::move(right));
  }
}

Node Parser::unary() {
  const size_t start = here();
  if (in.take("!")) return make(Kind::method, start, "!", binary(11));
  if (!in.take("-")) return postfix();
  // A sign belongs to the number that it touches, so `-1.to_s` negates nothing later.
  const size_t digits = skip_while(in.rest(), 0, is_digit);
  if (digits > 0 && in.raw(digits) == '.' && is_letter(in.raw(digits + 1)))
    throw SyntaxFault{start, "a method of a negative number is not read", false};
  return make(Kind::method, start, "-@", binary(10));
}

Node Parser::postfix() {
  const size_t start = here();
  Node node = primary();
  while (true) {
    if (in.peek() == '\n' && depth_ > 1 && !leaves_do_) {
      // Inside brackets a chain of calls may go on with a dot on the next line.
      const size_t next = skip_while(in.rest(), 1, is_blank);
      if (in.raw(next) == '.' && is_letter(in.raw(next + 1))) in.advance(next);
    }
    const size_t at = here();
    if (at == in.last_end() && in.take("[")) {
      node = make(Kind::method, start, "[]", std::move(node));
      list(node, "]", at);
      node = finish(std::move(node), start);
    } else if (in.take("::") || in.take("&.") || (!in.sees("..") && in.take("."))) {
      in.skip_lines();
      const std::string_view name = in.peek_word();
      if (name.empty()) throw SyntaxFault{at, "a dot stands where a comma or a method is expected", true};
      in.advance(name.size());
      node = call(make(Kind::method, start, name, std::move(node)), start);
    } else {
      return node;
    }
  }
}

Node Parser::primary() {
  const size_t start = here();
  const char c = in.peek();
  if (is_digit(c)) return literal(in.take_number(), start);
  if (c == '\'' || c == '"') return strings();
  if (c == '%') return percent_literal();
  if (c == '/' || c == '`' || c == kUnknownMark) {
    in.advance();
    quoted(c, c, false, start);
    in.advance(skip_while(in.rest(), 0, is_word_character));
    return literal({.kind = Value::Kind::unknown}, start);
  }
  if (in.take("(")) {
    Node inner = body();
    close(")", start);
    return finish(std::move(inner), start);
  }
  if (in.take("[") || in.take("{")) {
    Node node{.kind = c == '[' ? Kind::array : Kind::hash};
    list(node, c == '[' ? "]" : "}", start);
    return finish(std::move(node), start);
  }
  return word_form(start);
}

// A symbol, a keyword, a variable or a call.
Node Parser::word_form(size_t start) {
  const char c = in.peek();
  const bool is_symbol = c == ':' && is_letter(in.raw(1)) && in.take(":");
  const std::string_view word = in.peek_word();
  const bool opens_form =
      is_among(word, {"if", "unless", "while", "until", "for", "def", "begin", "next", "break", "return"});
  if (word.empty() ||
      (!is_symbol && !opens_form && (ends_expression(word) || is_among(word, {"case", "class", "module"}))))
    in.fail_unexpected();
  in.advance(word.size());
  if (is_symbol) return literal({.kind = Value::Kind::symbol, .text = std::string(word)}, start);
  if (opens_form) return keyword_form(word, start);
  if (word == "nil") return literal({}, start);
  if (word == "true" || word == "false") return literal(Value::of_boolean(word == "true"), start);
  Node name = make(Kind::name, start, word);
  const bool is_variable = variables_.contains(word) || (c >= 'A' && c <= 'Z') || c == '@' || c == '$';
  return is_variable && in.raw() != '(' ? name : call(std::move(name), start);
}

// Whether arguments without brackets follow the name of a function or a method.
bool Parser::starts_bare_argument() {
  const char c = in.peek();
  if (c == '\'' || c == '"') return true;
  if (in.offset() == in.last_end()) return false;
  if (const std::string_view word = in.peek_word(); !word.empty()) return !ends_expression(word);
  if (is_digit(c) || c == kUnknownMark || c == '(' || (c == ':' && is_letter(in.raw(1)))) return true;
  return c == '[' || ((c == '%' || c == '*') && is_letter(in.raw(1)));
}

Node Parser::call(Node node, size_t start) {
  const size_t at = here(), count = node.children.size();
  const bool has_brackets = at == in.last_end() && in.take("(");
  const bool is_bare = !has_brackets && starts_bare_argument();
  if (has_brackets || is_bare) list(node, has_brackets ? ")" : "", at);
  attach_block(node, !is_bare, !leaves_do_);
  if (node.kind == Kind::name && (has_brackets || node.children.size() > count)) node.kind = Kind::function;
  return finish(std::move(node), start);
}

// `&:name`, which is short for `{ |item| item.name }`. The `&:` has been taken.
Node Parser::symbol_block(size_t start) {
  const std::string_view method = in.peek_word();
  in.advance(method.size());
  const Node item = make(Kind::name, start, "item");
  return make(Kind::block, start, "", item, make(Kind::method, start, method, item));
}

// One item or one pair. In a list that is not a hash, pairs are gathered in `trailing`.
void Parser::list_item(Node& into, Node& trailing, size_t start) {
  Node& pairs = into.kind == Kind::hash ? into : trailing;
  const std::string_view word = in.peek_word();
  const bool is_label = !word.empty() && in.raw(word.size()) == ':' && in.raw(word.size() + 1) != ':';
  if (is_label) in.advance(word.size());
  Node item = is_label       ? literal({.kind = Value::Kind::symbol, .text = std::string(word)}, start)
              : in.take("*") ? make(Kind::splat, start, "", binary(1))
                             : expression();
  const bool is_unknown = item.kind == Kind::literal && !item.value.is_known();
  if (in.take(is_label ? ":" : "=>")) {
    in.skip_lines();
    pairs.children.push_back(std::move(item));
    pairs.children.push_back(expression());
  } else if (is_unknown && (into.kind == Kind::hash || !trailing.children.empty())) {
    pairs.children.insert(pairs.children.end(), 2, item);  // A shell variable may hold whole pairs.
  } else if (into.kind == Kind::hash) {
    throw SyntaxFault{start, "in a hash each key is followed by `=>` and its value", !in.sees(":")};
  } else if (!trailing.children.empty()) {
    throw SyntaxFault{start, "pairs without braces must come last: put braces around those before this",
                      true};
  } else {
    into.children.push_back(std::move(item));
  }
}

// Arguments, or the items of an array or a hash. With no `closer` they end with the line.
void Parser::list(Node& into, std::string_view closer, size_t opened_at) {
  const Nesting nesting(*this, closer.empty());
  Node trailing{.kind = Kind::hash};
  size_t pairs_start = 0;
  do {
    const size_t comma = in.last_end() - 1;
    in.skip_lines();
    if (!closer.empty() && in.sees(closer)) break;
    const size_t start = here();
    const std::optional<Call> next = comma < opened_at ? std::nullopt : find_call(in.rest().substr(0, 100));
    if (closer.empty() && (in.at_end() || (next && next->offset == 0)))
      throw SyntaxFault{comma, "the statement ends in a comma, so the shell reads on into the next", true};
    if (trailing.children.empty()) pairs_start = start;
    if (in.take("&:")) {
      into.children.push_back(symbol_block(start));
    } else {
      list_item(into, trailing, start);
    }
  } while (in.take(","));
  if (!trailing.children.empty()) into.children.push_back(finish(std::move(trailing), pairs_start));
  if (!closer.empty()) close(closer, opened_at);
}

}  // namespace hbplan::ruby
