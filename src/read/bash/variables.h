// The variables of a shell script, as far as their values can be known.
#pragma once

#include <map>
#include <optional>

#include "read/text/budget.h"
#include "read/text/snippet.h"

namespace hbplan::bash {

// As in Bash, a plain variable is an array with one item, under the key 0.
struct Variable {
  // Puts numbers in their order.
  struct ShorterFirst {
    bool operator()(const std::string& a, const std::string& b) const {
      return a.size() != b.size() ? a.size() < b.size() : a < b;
    }
  };

  bool is_known = true;
  bool is_associative = false;
  std::map<std::string, Snippet, ShorterFirst> items;

  void append(Snippet item);
};

class Variables {
 public:
  // Null for one that the script has not set, which may come from the environment.
  [[nodiscard]] const Variable* find(std::string_view name) const;
  // One that was not set before starts as unknown.
  Variable& change(std::string_view name);
  void set(std::string_view name, Snippet value) { change(name) = {.items = {{"0", std::move(value)}}}; }
  void forget(std::string_view name) { change(name) = {.is_known = false}; }

  // Runs code that may not run in fact. What it changes holds inside it, and is unknown afterwards.
  template <typename Work>
  void perhaps(const Work& work) {
    const size_t first = changed_.size();
    work();
    for (size_t i = first; i < changed_.size(); ++i) all_[changed_[i]] = {.is_known = false};
    changed_.resize(first);
  }

  // Runs a function's body, with these as $@ and $1 to $9.
  template <typename Work>
  void with_arguments(const std::vector<Snippet>& arguments, Work work) {
    All outer = take_arguments();
    for (size_t i = 0; i < arguments.size(); ++i) {
      all_["@"].append(arguments[i]);
      if (i < 9) all_[std::to_string(i + 1)].append(arguments[i]);
    }
    if (arguments.empty()) all_["@"].is_known = false;
    work();
    take_arguments();
    all_.merge(outer);
  }
  void forget_arguments() { take_arguments(); }

 private:
  using All = std::map<std::string, Variable, std::less<>>;

  All take_arguments();

  All all_;
  std::vector<std::string> changed_;
};

// The value of what stands between `((` and `))`, after expansion; null if it is not known. Makes the
// assignments in it. Throws LimitExceeded.
std::optional<int64_t> evaluate_arithmetic(std::string_view text, Variables& variables, Budget& budget);

}  // namespace hbplan::bash
