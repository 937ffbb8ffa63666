#include "read/ruby/interpreter.h"

#include <algorithm>

namespace hbplan::ruby {
namespace {

using Kind = Value::Kind;

Value unknown_at(Place place) { return {.kind = Kind::unknown, .place = place}; }
bool is_constant(std::string_view name) { return name[0] >= 'A' && name[0] <= 'Z'; }

}  // namespace

Value Interpreter::run(const Node& statement, bool is_conditional) {
  is_conditional_ = is_conditional;
  skipped_at_.reset();
  assigned_.clear();
  const bool may_be_call = statement.kind == Node::Kind::name && is_letter(statement.name[0]) &&
                           !scope_of(statement.name).contains(statement.name);
  if (may_be_call && is_refused(statement)) return unknown_at(statement.place);
  try {
    return evaluate(statement);
  } catch (const Jump& jump) {
    return jump.value;
  }
}

void Interpreter::forget(std::string_view code, Place place) {
  for (size_t at = 0; at < code.size();) {
    const size_t end =
        skip_while(code, at, [](char c) { return is_word_character(c) || c == '@' || c == '$'; });
    const std::string name(code.substr(at, end - at));
    const std::string_view after = code.substr(skip_while(code, end, is_blank));
    at = end + 1;
    if (name.empty() || after.empty() || after.starts_with("=>") || host_.has_constant(name)) continue;
    const bool is_assigned = after[0] == '=' || after.substr(1).starts_with('=');
    if (is_assigned || (scope_of(name).contains(name) && after.find_first_of(".[<,") == 0))
      scope_of(name)[name] = unknown_at(place);
  }
  has_gaps = true;
}

std::vector<Node> Interpreter::uncalled_functions() const {
  std::vector<Node> calls;
  for (const auto& [name, function] : functions_) {
    if (function.is_called) continue;
    Node& call = calls.emplace_back(
        Node{.kind = Node::Kind::function, .name = name, .place = function.definition->place});
    for (const Node& parameter : function.definition->children) {
      if (parameter.kind == Node::Kind::name && parameter.children.empty())
        call.children.push_back({.value = unknown_at(parameter.place)});
    }
  }
  return calls;
}

Value Interpreter::evaluate(const Node& node) {
  const Restore depth(depth_, depth_ + 1);
  if (depth_ > 5 * kMaxNesting) throw LimitExceeded();
  Value value = dispatch(node);
  if (value.text.size() > kMaxStringBytes) throw LimitExceeded();
  heap_.charge(1 + value.text.size() / 16);
  if (value.collection != nullptr && value.collection->changed_at)
    return unknown_at(*value.collection->changed_at);
  // A value keeps the place where it was written or made.
  if (value.place.end == 0 || (node.kind == Node::Kind::method && value.is_known())) value.place = node.place;
  return value;
}

Value Interpreter::array_of(const Node& node) {
  const Values items = arguments_of(node, 0);
  const Value array = heap_.make(Kind::array, items);
  // Outside quotes, a shell variable may stand for any number of items.
  for (const Node& child : node.children) {
    if (!child.value.is_known()) array.collection->changed_at = child.place;
  }
  const bool opens = std::any_of(node.children.begin(), node.children.end(),
                                 [](const Node& child) { return child.kind == Node::Kind::splat; });
  const auto odd =
      std::find_if(items.begin(), items.end(), [](const Value& item) { return !item.is_known(); });
  return opens && odd != items.end() ? *odd : array;
}

Value Interpreter::dispatch(const Node& node) {
  switch (node.kind) {
    case Node::Kind::literal: return node.value;
    case Node::Kind::text: return text_of(node);
    case Node::Kind::array: return array_of(node);
    case Node::Kind::hash: return hash_of(node);
    case Node::Kind::name: return look_up(node);
    case Node::Kind::assign: return assign(node.name, evaluate(node.children[0]));
    case Node::Kind::function: return call_function(node);
    case Node::Kind::method: return call_method(node);
    case Node::Kind::define:
      heap_.charge(node.place.end - node.place.begin);
      functions_[node.name] = {std::make_shared<Node>(node)};
      return {};
    case Node::Kind::sequence: return sequence(node);
    case Node::Kind::branch: return branch(node);
    case Node::Kind::either:
    case Node::Kind::both: return logical(node);
    case Node::Kind::loop: return loop(node);
    case Node::Kind::jump: heap_.charge(100); throw Jump{node.name, evaluate(node.children[0])};
    case Node::Kind::rescue: {
      const Restore rescued(is_rescued_, true);
      const Value value = evaluate(node.children[0]);
      perhaps(node.children[1], node.children[1].place);
      return value.raises() ? unknown_at(node.place) : value;
    }
    default: return unknown_at(node.place);
  }
}

Value Interpreter::perhaps(const std::function<void()>& work, Place cause) {
  const size_t first = assigned_.size();
  const Restore doubt(doubt_, cause);
  try {
    work();
  } catch (const Jump&) {
    skipped_at_ = cause;
  }
  for (size_t i = first; i < assigned_.size(); ++i) scope_of(assigned_[i])[assigned_[i]] = unknown_at(cause);
  assigned_.resize(first);
  return unknown_at(cause);
}

Value Interpreter::perhaps(const Node& node, Place cause) {
  return perhaps([&] { evaluate(node); }, cause);
}

Interpreter::Variables& Interpreter::scope_of(std::string_view name) {
  return is_constant(name) || name[0] == '@' || name[0] == '$' ? globals_ : locals_;
}

Value Interpreter::assign(const std::string& name, Value value) {
  if (doubt_) assigned_.push_back(name);
  return scope_of(name)[name] = skipped_at_ ? unknown_at(*skipped_at_) : std::move(value);
}

Value Interpreter::look_up(const Node& node) {
  const std::string& name = node.name;
  const Variables& scope = scope_of(name);
  if (const auto found = scope.find(name); found != scope.end()) return found->second;
  if (host_.has_constant(name)) return Value::of_string(name);
  if (functions_.contains(name) || name == "list" || name == "list_namespace") return call_function(node);
  const bool is_class =
      is_constant(name) && (to_upper(name) != name || name == "ENV" || name == "ARGV" || name == "IO");
  if (is_class || name == "org" || name == "java" || name == "com") return {.kind = Kind::path, .text = name};
  const bool may_exist = is_constant(name)
                             ? imports_names_
                             : has_gaps || !is_letter(name[0]) || name == "rand" || name == "gets";
  return {.kind = may_exist ? Kind::unknown : Kind::undefined, .text = name};
}

Values Interpreter::arguments_of(const Node& node, size_t first) {
  Values values;
  for (size_t i = first; i < node.children.size() && node.children[i].kind != Node::Kind::block; ++i) {
    const Node& child = node.children[i];
    const bool opens = child.kind == Node::Kind::splat;
    Value value = evaluate(opens ? child.children[0] : child);
    if (opens && value.is(Kind::range))
      value = collection_method({value, "to_a", {}, {}, heap_}).value_or(unknown_at(child.place));
    for (const Value& item : opens&& value.is(Kind::array) ? value.collection->items : Values{value}) {
      if (opens) heap_.charge_for(item);
      values.push_back(item);
    }
  }
  return values;
}

Value Interpreter::text_of(const Node& node) {
  Value joined = Value::of_string("");
  for (const Node& child : node.children) {
    const Value part = evaluate(child);
    if (part.raises()) return part;
    const std::optional<std::string> text = part.to_text();
    if (!text && joined.is_known()) {
      joined.kind = Kind::unknown;
      joined.place = part.place;
    }
    joined.text += text                                 ? *text
                   : child.kind == Node::Kind::sequence ? "#{" + (part.text.empty() ? "..." : part.text) + "}"
                                                        : part.text;
  }
  return joined;
}

Value Interpreter::hash_of(const Node& node) {
  const Value hash = heap_.make(Kind::hash, {});
  for (size_t i = 0; i < node.children.size(); i += 2) {
    const Value key = evaluate(node.children[i]);
    if (key.is_known() && hash.collection->find(key) != nullptr)
      hash.collection->repeated_keys.push_back(key);
    heap_.store(*hash.collection, key, evaluate(node.children[i + 1]));
  }
  return hash;
}

Value Interpreter::sequence(const Node& node) {
  Value last;
  for (const Node& child : node.children) last = evaluate(child);
  return skipped_at_ ? unknown_at(*skipped_at_) : last;
}

Value Interpreter::branch(const Node& node) {
  const Value test = evaluate(node.children[0]);
  if (test.is_known()) return evaluate(node.children[test.is_truthy() ? 1 : 2]);
  perhaps(node.children[1], test.place);
  return perhaps(node.children[2], test.place);
}

Value Interpreter::logical(const Node& node) {
  const Node& first = node.children[0];
  const bool is_either = node.kind == Node::Kind::either;
  const Value left = evaluate(first);
  // As in shell scripts, a setting from the environment takes its default.
  const bool is_setting =
      first.name == "[]" && (first.children[0].name == "ENV" || first.children[0].name == "ARGV");
  if (is_either && (is_setting || left.is(Kind::undefined))) return evaluate(node.children[1]);
  if (!left.is_known()) return perhaps(node.children[1], left.place);
  return left.is_truthy() == is_either ? left : evaluate(node.children[1]);
}

Value Interpreter::loop(const Node& node) {
  const Restore skipped(skipped_at_, skipped_at_);
  while (true) {
    const Value test = evaluate(node.children[0]);
    if (!test.is_known()) return perhaps(node.children[1], test.place);
    if (!test.is_truthy() || skipped_at_) return {};
    try {
      evaluate(node.children[1]);
    } catch (const Jump& jump) {
      if (jump.word == "break") return jump.value;
      if (jump.word == "return") throw;
    }
  }
}

Value Interpreter::call_block(const Node& block, const Value& item) {
  const size_t count = block.children.size() - 1;
  const bool opens = count > 1 && item.is(Kind::array);
  std::vector<std::pair<Value*, Value>> hidden;
  for (size_t i = 0; i < count; ++i) {
    const Node& parameter = block.children[i];
    Value value = !item.is_known() ? Value{.kind = item.raises() ? item.kind : Kind::unknown,
                                           .text = item.raises() ? item.text : parameter.name,
                                           .place = item.place}
                  : !opens         ? (i == 0 ? item : Value())
                  : i < item.collection->items.size() ? item.collection->items[i]
                                                      : Value();
    Value& slot = locals_.try_emplace(parameter.name, unknown_at(parameter.place)).first->second;
    hidden.emplace_back(&slot, std::exchange(slot, std::move(value)));
  }
  Value result;
  try {
    result = evaluate(block.children.back());
  } catch (const Jump& jump) {
    if (jump.word != "next") throw;
    result = jump.value;
  }
  for (auto& [slot, value] : hidden) *slot = std::move(value);
  return result;
}

Value Interpreter::call_defined(const Node& definition, const Values& arguments) {
  const Restore locals(locals_, {});
  const Restore skipped(skipped_at_, skipped_at_);
  for (size_t i = 0; i + 1 < definition.children.size(); ++i) {
    const Node& parameter = definition.children[i];
    const auto rest = arguments.begin() + std::min(i, arguments.size());
    locals_[parameter.name] = parameter.kind == Node::Kind::splat
                                  ? heap_.make(Kind::array, {rest, arguments.end()})
                              : i < arguments.size()       ? *rest
                              : parameter.children.empty() ? unknown_at(parameter.place)
                                                           : evaluate(parameter.children[0]);
  }
  try {
    return evaluate(definition.children.back());
  } catch (const Jump& jump) {
    return skipped_at_ ? unknown_at(*skipped_at_) : jump.value;
  }
}

}  // namespace hbplan::ruby
