// Evaluates parsed Ruby without running anything. What it cannot work out becomes an unknown value, which
// spreads to all that is made from it. Code under an unknown condition, or in a loop over unknown items, is
// followed once, and what it assigns is unknown afterwards.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "read/ruby/methods.h"
#include "read/ruby/parser.h"

namespace hbplan::ruby {

struct ShellCommand {
  std::string_view name;
  Values arguments;
  Place place;
  bool is_conditional;  // It may not run.
  bool is_rescued;      // The script expects that it may fail.
};

// The shell, as the interpreter sees it.
class Host {
 public:
  virtual ~Host() = default;
  // Nothing if there is no such command.
  virtual std::optional<Value> run(const ShellCommand& command) = 0;
  [[nodiscard]] virtual bool has_constant(std::string_view name) const = 0;
};

class Interpreter {
 public:
  Interpreter(Host& host, Heap& heap) : host_(host), heap_(heap) {}

  // Throws LimitExceeded.
  Value run(const Node& statement, bool is_conditional);
  // For code that was not read: whatever it seems to assign or change becomes unknown.
  void forget(std::string_view code, Place place);
  // The functions that were defined and never called, each as a call with unknown arguments.
  [[nodiscard]] std::vector<Node> uncalled_functions() const;

  // Whether a variable with no value here may have one from elsewhere.
  bool has_gaps = false;
  // Is asked about each call of a function that the script has not defined, and does not rescue. If it
  // answers true, the call is not made, nor one that it is an argument of.
  std::function<bool(std::string_view name, Place place)> refuses_call;

 private:
  using Variables = std::map<std::string, Value, std::less<>>;
  struct Function {
    std::shared_ptr<const Node> definition;
    bool is_called = false;
  };
  struct Jump {
    std::string_view word;
    Value value;
  };

  [[nodiscard]] bool may_not_run() const { return is_conditional_ || doubt_ || skipped_at_; }
  Value evaluate(const Node& node);
  Value dispatch(const Node& node);
  Value perhaps(const Node& node, Place cause);
  Value perhaps(const std::function<void()>& work, Place cause);
  Value look_up(const Node& node);
  Value assign(const std::string& name, Value value);
  Variables& scope_of(std::string_view name);
  Values arguments_of(const Node& node, size_t first);
  Value text_of(const Node& node);
  Value array_of(const Node& node);
  Value hash_of(const Node& node);
  Value sequence(const Node& node);
  Value branch(const Node& node);
  Value logical(const Node& node);
  Value loop(const Node& node);
  Value call_block(const Node& block, const Value& item);
  bool is_refused(const Node& call);
  Value call_function(const Node& node);
  Value call_defined(const Node& definition, const Values& arguments);
  Value call_method(const Node& node);
  MethodResult known_method(const MethodCall& call);
  Value not_evaluated(const Node& node, const Values& inputs);

  Host& host_;
  Heap& heap_;
  Variables locals_, globals_;
  std::map<std::string, Function, std::less<>> functions_;
  std::vector<std::string> assigned_;  // Under the unknown conditions now open.
  std::optional<Place> doubt_;         // The innermost of those conditions.
  std::optional<Place> skipped_at_;    // A jump that may have been taken.
  bool is_conditional_ = false, is_rescued_ = false, imports_names_ = false;
  size_t depth_ = 0, refused_calls_ = 0;
};

}  // namespace hbplan::ruby
