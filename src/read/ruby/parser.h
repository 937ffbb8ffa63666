// Parses the Ruby that HBase scripts use, a statement at a time.
#pragma once

#include <set>

#include "read/ruby/scanner.h"
#include "read/text/restore.h"

namespace hbplan::ruby {

struct Node {
  enum class Kind {
    literal,
    text,  // Its children, joined.
    array,
    hash,      // Key, value, key, value.
    splat,     // *child
    name,      // A variable, a constant or a call with no arguments.
    assign,    // name = child
    function,  // name(children...)
    method,    // children[0].name(children[1]...), operators included.
    block,     // The last child of a call: parameters, then a body.
    define,    // def name: parameters, then a body. A parameter's child is its default.
    sequence,
    branch,  // Condition, then, else.
    either,  // ||
    both,    // &&
    loop,    // Condition, body.
    jump,    // next, break or return, perhaps with a value.
    rescue,  // A body, and what runs if it fails.
  };

  Kind kind = Kind::literal;
  std::string name;
  std::vector<Node> children;
  Place place;
  Value value;
  size_t height = 0;
};

class Parser {
 public:
  Parser(const Snippet& snippet, bool is_notes)
      : in(snippet.text()), excerpt_(snippet), is_notes_(is_notes) {}

  // The statement at the scanner's offset. Throws SyntaxFault. In what may be prose a string ends with its
  // line, so that an apostrophe hides nothing.
  Node top_statement(bool may_be_prose);

  Scanner in;

 private:
  using Kind = Node::Kind;
  // Counts a level of recursion, and sets whether a `do` inside it belongs to an enclosing call.
  struct Nesting {
    Nesting(Parser& parser, bool leaves_do);
    Restore<size_t> depth;
    Restore<bool> owner;
  };

  template <typename... Children>
  Node make(Kind kind, size_t start, std::string_view name, Children... children) {
    Node node{.kind = kind, .name = std::string(name)};
    (node.children.push_back(std::move(children)), ...);
    return finish(std::move(node), start);
  }
  Node finish(Node node, size_t start);
  Node literal(Value value, size_t start);
  size_t here();
  [[nodiscard]] bool next_line_has_call() const;
  void close(std::string_view mark, size_t opened_at);

  // Statements, in parser.cpp.
  bool at_body_end();
  Node body();
  Node statement();
  Node condition();
  Node negated(Node test);
  Node branches(bool is_negated, size_t start);
  Node guarded_body(size_t start);
  Node keyword_form(std::string_view word, size_t start);
  void parameters(Node& owner);
  void attach_block(Node& call, bool takes_braces, bool takes_do);

  // Expressions, in parse_expression.cpp.
  Node logical();
  Node expression();
  Node assignment(Node target, std::string_view operation, size_t start);
  Node binary(int least_precedence);
  Node unary();
  Node postfix();
  Node primary();
  Node word_form(size_t start);
  bool starts_bare_argument();
  Node call(Node node, size_t start);
  Node symbol_block(size_t start);
  void list_item(Node& into, Node& trailing, size_t start);
  void list(Node& into, std::string_view closer, size_t opened_at);

  // Strings, in parse_strings.cpp.
  std::optional<Node> string_piece(char opener, char closer, bool interpolates, std::string& text);
  Node quoted(char opener, char closer, bool interpolates, size_t start);
  Node strings();
  Node percent_literal();

  const Snippet& excerpt_;
  bool is_notes_;
  bool may_be_prose_ = false;
  size_t depth_ = 0;
  std::optional<size_t> long_string_;  // One that runs past its line is the likely cause of a later fault.
  bool leaves_do_ = false;             // The next `do` belongs to an enclosing call or loop.
  std::set<std::string, std::less<>> variables_;
};

}  // namespace hbplan::ruby
