#include <algorithm>

#include "read/ruby/interpreter.h"

namespace hbplan::ruby {
namespace {

using Kind = Value::Kind;

const Node* block_of(const Node& call) {
  return !call.children.empty() && call.children.back().kind == Node::Kind::block ? &call.children.back()
                                                                                  : nullptr;
}

bool changes_receiver(std::string_view method) {
  constexpr std::string_view kMethods[]{
      "<<",      "[]=", "append",  "clear", "concat",  "delete", "delete_at", "delete_if", "fill",  "insert",
      "keep_if", "pop", "prepend", "push",  "replace", "shift",  "store",     "unshift",   "update"};
  return (method.size() > 1 && method.ends_with('!')) ||
         std::find(std::begin(kMethods), std::end(kMethods), method) != std::end(kMethods);
}

// `Array.new`, `Hash.new` and `Array.new(n) { |i| ... }`.
MethodResult new_collection(const MethodCall& call, Kind kind) {
  if (call.arguments.empty() && !call.block) return call.heap.make(kind, {});
  if (kind != Kind::array || call.arguments.size() != 1 || !call.block) return std::nullopt;
  const MethodResult indexes = collection_method({call.arguments[0], "times", {}, {}, call.heap});
  return indexes ? collection_method({*indexes, "map", {}, call.block, call.heap}) : std::nullopt;
}

MethodResult java_constant(std::string_view owner, std::string_view name, const Host& host) {
  if ((owner == "HConstants" && (name == "ALL_VERSIONS" || name == "FOREVER")) ||
      (owner.ends_with("Integer") && name == "MAX_VALUE"))
    return Value::of_integer(INT32_MAX);
  if (owner.ends_with("Long") && name == "MAX_VALUE") return Value::of_integer(INT64_MAX);
  const bool has_shell_constants = owner == "HConstants" || owner == "HBaseConstants" ||
                                   owner.find("Descriptor") != std::string_view::npos;
  if (has_shell_constants && host.has_constant(name)) return Value::of_string(std::string(name));
  return std::nullopt;
}

// Members of the Ruby and Java classes that scripts name.
MethodResult class_member(const MethodCall& call, const Host& host) {
  const std::string_view path = call.self.text, name = call.name;
  const std::string_view owner = path.substr(path.rfind('.') + 1);
  if (owner == "ENV" && name == "fetch" && call.arguments.size() == 2) return call.arguments[1];
  if ((owner == "Array" || owner == "Hash") && name == "new")
    return new_collection(call, owner == "Array" ? Kind::array : Kind::hash);
  if (!call.arguments.empty() || call.block) return std::nullopt;
  if (MethodResult constant = java_constant(owner, name, host)) return constant;
  return Value{.kind = Kind::path, .text = fmt::format("{}.{}", path, name)};
}

// The methods that every Ruby object has.
MethodResult object_method(const MethodCall& call) {
  const Value& self = call.self;
  const std::string_view name = call.name;
  if (name == "!") return Value::of_boolean(!self.is_truthy());
  if (name == "nil?") return Value::of_boolean(self.is(Kind::nil));
  if ((name == "==" || name == "!=") && self.collection == nullptr)
    return Value::of_boolean(self.equals(call.arguments[0]) == (name == "=="));
  if (name == ".." || name == "...") {
    Value range = call.heap.make(Kind::range, {self, call.arguments[0]});
    range.number = name == "..." ? 1 : 0;
    return range;
  }
  if (name == "to_s" && call.arguments.empty() && self.to_text()) return Value::of_string(*self.to_text());
  if ((name == "freeze" && !self.is(Kind::hash)) || (name == "dup" && self.collection == nullptr))
    return self;
  return std::nullopt;
}

// The items of a computed array have no place in the file, so findings about them point at the call.
void place_items(Collection& array, Place call, Heap& heap) {
  for (Value& item : array.items) item.place = item.place.end == 0 ? call : item.place;
  heap.charge(array.items.size());
}

}  // namespace

// Gives an unknown result for a call that is not modelled. Its block is evaluated once, so that the
// statements in it are still checked.
Value Interpreter::not_evaluated(const Node& node, const Values& inputs) {
  Value result{.kind = Kind::unknown, .place = node.place};
  const auto cause =
      std::find_if(inputs.begin(), inputs.end(), [](const Value& input) { return input.kind > Kind::path; });
  if (cause != inputs.end())
    result = cause->raises() ? *cause : Value{.kind = Kind::unknown, .place = cause->place};
  if (const Node* block = block_of(node)) {
    const Restore skipped(skipped_at_, skipped_at_);
    perhaps([&] { call_block(*block, result); }, result.place);
  }
  return result;
}

bool Interpreter::is_refused(const Node& call) {
  if (is_rescued_ || imports_names_ || functions_.contains(call.name) || !refuses_call ||
      !refuses_call(call.name, call.place))
    return false;
  ++refused_calls_;
  return true;
}

Value Interpreter::call_function(const Node& node) {
  const std::string& name = node.name;
  const size_t refused_before = refused_calls_;
  const Values arguments = is_refused(node) ? Values() : arguments_of(node, 0);
  if (refused_calls_ > refused_before) return {.kind = Kind::unknown, .place = node.place};
  if (const auto found = functions_.find(name); found != functions_.end()) {
    found->second.is_called = true;
    const std::shared_ptr<const Node> definition = found->second.definition;
    return call_defined(*definition, arguments);
  }
  MethodResult result = host_.run({name, arguments, node.place, may_not_run(), is_rescued_});
  if ((name == "format" || name == "sprintf") && !arguments.empty() && arguments[0].is(Kind::string))
    result = format_values(arguments[0].text, {arguments.begin() + 1, arguments.end()});
  const bool loads_code =
      name == "load" || name == "require_relative" || name == "eval" || name == "source" ||
      (name == "require" && !arguments.empty() && arguments[0].text.find_first_of("./") == 0);
  if (loads_code) has_gaps = imports_names_ = true;
  return result && block_of(node) == nullptr ? *result : not_evaluated(node, arguments);
}

MethodResult Interpreter::known_method(const MethodCall& call) {
  const Value& self = call.self;
  const std::string_view name = call.name;
  if (self.is(Kind::path)) return class_member(call, host_);
  const bool stores = self.collection != nullptr && (name == "<<" || name == "push");
  const auto is_known = [](const Value& value) { return value.is_known(); };
  if (!self.is_known() || !(stores || std::all_of(call.arguments.begin(), call.arguments.end(), is_known)))
    return std::nullopt;
  if (MethodResult result = object_method(call)) return result;
  const MethodResult result = call.block              ? std::nullopt
                              : self.is_number()      ? number_method(call)
                              : self.is(Kind::string) ? string_method(call)
                                                      : std::nullopt;
  return result ? result : collection_method(call);
}

Value Interpreter::call_method(const Node& node) {
  const Node& receiver = node.children[0];
  const Value self = evaluate(receiver);
  Values arguments = arguments_of(node, 1);
  const bool changes = changes_receiver(node.name) && !self.is_number();
  std::function<Value(const Value&)> block;
  if (const Node* code = block_of(node))
    block = [this, code](const Value& item) { return call_block(*code, item); };
  MethodResult result;
  try {
    const Restore skipped(skipped_at_, skipped_at_);
    if (!changes || !(doubt_ || skipped_at_))
      result = known_method({self, node.name, arguments, block, heap_});
  } catch (const Jump& jump) {
    if (jump.word != "break") throw;
    return jump.value;
  }
  if (result) {
    if (result->is(Kind::array) && !changes) place_items(*result->collection, node.place, heap_);
    return *result;
  }
  if (changes && self.collection != nullptr) self.collection->changed_at = doubt_.value_or(node.place);
  if (changes && self.is(Kind::string) && receiver.kind == Node::Kind::name)
    assign(receiver.name, {.kind = Kind::unknown, .place = node.place});
  // `t.drop` is `drop 't'`.
  arguments.insert(arguments.begin(), self.is(Kind::table) ? Value::of_string(self.text) : self);
  if (self.is(Kind::table) || node.name.starts_with("createTable")) {
    arguments[0].place = receiver.place;
    host_.run({node.name, arguments, node.place, may_not_run(), is_rescued_});
  }
  return not_evaluated(node, arguments);
}

}  // namespace hbplan::ruby
