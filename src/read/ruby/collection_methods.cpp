#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "read/ruby/methods.h"

namespace hbplan::ruby {
namespace {

using Kind = Value::Kind;
using Elements = std::optional<Values>;

bool counts(std::string_view name) {
  return name == "times" || name == "upto" || name == "downto" || name == "step";
}

Elements elements_of(const MethodCall& call) {
  const Value& self = call.self;
  const Value* step =
      call.name == "step" ? call.argument(self.is(Kind::range) ? 0 : 1, Kind::integer) : nullptr;
  if (call.name == "step" && step == nullptr) return std::nullopt;
  const BigInteger stride = step != nullptr ? step->number : call.name == "downto" ? -1 : 1;
  if (self.is(Kind::range))
    return between(self.collection->items[0], self.collection->items[1], self.number != 0, stride);
  if (call.name == "times") return between(Value::of_integer(0), self, true, 1);
  if (counts(call.name))
    return call.arguments.empty() ? std::nullopt : between(self, call.arguments[0], false, stride);
  if (self.is(Kind::array)) return self.collection->items;
  if (!self.is(Kind::hash)) return std::nullopt;
  Values pairs;
  const Values& items = self.collection->items;
  for (size_t i = 0; i < items.size(); i += 2)
    pairs.push_back(call.heap.make(Kind::array, {items[i], items[i + 1]}));
  return pairs;
}

// A method that calls its block with each item.
struct Iterator {
  enum class Gives { receiver, results, opened_results, chosen, not_chosen };

  std::string_view name;
  Gives gives;
  bool adds_index = false;

  [[nodiscard]] bool filters() const { return gives == Gives::chosen || gives == Gives::not_chosen; }
};

using Gives = Iterator::Gives;
constexpr Iterator kIterators[]{{"each", Gives::receiver},
                                {"each_pair", Gives::receiver},
                                {"each_with_index", Gives::receiver, true},
                                {"times", Gives::receiver},
                                {"upto", Gives::receiver},
                                {"downto", Gives::receiver},
                                {"step", Gives::receiver},
                                {"map", Gives::results},
                                {"collect", Gives::results},
                                {"with_index", Gives::results, true},
                                {"flat_map", Gives::opened_results},
                                {"select", Gives::chosen},
                                {"filter", Gives::chosen},
                                {"reject", Gives::not_chosen}};

Value call_for_each(const MethodCall& call, const Iterator& iterator, const Values& items) {
  const Value results = call.heap.make(Kind::array, {});
  const bool opens = iterator.gives == Gives::opened_results;
  std::optional<Value> undecided;  // A result without which even the length of the array is not known.
  for (const Value& item : items) {
    const Value result = call.block(item);
    if (!result.is_known() && (iterator.filters() || opens)) undecided = result;
    if (iterator.filters()) {
      if (result.is_truthy() == (iterator.gives == Gives::chosen)) call.heap.push(*results.collection, item);
    } else if (iterator.gives != Gives::receiver) {
      for (const Value& part : opens&& result.is(Kind::array) ? result.collection->items : Values{result})
        call.heap.push(*results.collection, part);
    }
  }
  return undecided.value_or(iterator.gives == Gives::receiver ? call.self : results);
}

MethodResult iterate(const MethodCall& call, Values items) {
  const Iterator* iterator = std::ranges::find(kIterators, call.name, &Iterator::name);
  if (iterator == std::end(kIterators) || (iterator->filters() && call.self.is(Kind::hash)))
    return std::nullopt;
  const Value* first = call.argument(0, Kind::integer);
  for (size_t i = 0; iterator->adds_index && i < items.size(); ++i)
    items[i] = call.heap.make(Kind::array,
                              {items[i], Value::of_integer(i + (first != nullptr ? first->number : 0))});
  return call.block ? call_for_each(call, *iterator, items) : call.heap.make(Kind::array, std::move(items));
}

// `[]=`, `[]` and `fetch`.
MethodResult hash_entry(const MethodCall& call) {
  Collection& self = *call.self.collection;
  const Values& arguments = call.arguments;
  call.heap.charge(self.items.size());
  if (call.name == "[]=" && arguments.size() == 2) {
    call.heap.store(self, arguments[0], arguments[1]);
    return arguments[1];
  }
  if ((call.name != "[]" && call.name != "fetch") || arguments.empty()) return std::nullopt;
  const Value* found = self.find(arguments[0]);
  return found != nullptr ? *found : arguments.size() > 1 ? arguments[1] : Value();
}

// The methods that change an array, or that need not look at all of it.
MethodResult array_in_place(const MethodCall& call) {
  Collection& self = *call.self.collection;
  const std::string_view name = call.name;
  const Values& arguments = call.arguments;
  if (name == "size" || name == "length") return Value::of_integer(self.items.size());
  if (name == "empty?") return Value::of_boolean(self.items.empty());
  const Value* other = name == "concat" ? call.argument(0, Kind::array) : nullptr;
  if (name == "<<" || name == "push" || other != nullptr) {
    for (const Value& item : Values(other != nullptr ? other->collection->items : arguments))
      call.heap.push(self, item);
    return call.self;
  }
  if ((name == "shift" || name == "pop") && arguments.empty() && !self.items.empty()) {
    call.heap.charge(self.items.size());
    const auto taken = name == "pop" ? self.items.end() - 1 : self.items.begin();
    Value item = std::move(*taken);
    self.items.erase(taken);
    return item;
  }
  const auto slice = name == "[]" ? slice_of(call, self.items.size()) : std::nullopt;
  if (!slice) return std::nullopt;
  const auto first = self.items.begin() + slice->first;
  return arguments.size() == 1 && arguments[0].is(Kind::integer)
             ? *first
             : call.heap.make(Kind::array, {first, first + slice->second});
}

MethodResult hash_method(const MethodCall& call) {
  const Values& items = call.self.collection->items;
  const Value* other =
      call.name == "merge" && call.arguments.size() == 1 ? call.argument(0, Kind::hash) : nullptr;
  if (call.name == "dup" || call.name == "clone" || other != nullptr) {
    Value copy = call.heap.make(Kind::hash, items);
    copy.collection->used_at = call.self.collection->used_at;
    for (size_t i = 0; other != nullptr && i < other->collection->items.size(); i += 2)
      call.heap.store(*copy.collection, other->collection->items[i], other->collection->items[i + 1]);
    return copy;
  }
  if (call.name != "keys" && call.name != "values") return std::nullopt;
  Values half;
  for (size_t i = call.name == "keys" ? 0 : 1; i < items.size(); i += 2) half.push_back(items[i]);
  return call.heap.make(Kind::array, std::move(half));
}

// Methods whose result depends on what the items are.
MethodResult by_contents(const MethodCall& call, Values items) {
  const Value* other = call.argument(0, Kind::array);
  const auto is_plain = [](const Value& item) { return item.is(Kind::string) || item.is(Kind::integer); };
  const auto less = [](const Value& a, const Value& b) {
    return std::tie(a.kind, a.number, a.text) < std::tie(b.kind, b.number, b.text);
  };
  if (call.name == "join") items = call.heap.flatten(items);
  if (!std::all_of(items.begin(), items.end(), is_plain)) return std::nullopt;
  if (call.name == "join") {
    const Value* separator = call.argument(0, Kind::string);
    if (separator != nullptr) call.heap.charge(items.size() * separator->text.size() / 8);
    std::vector<std::string> texts;
    for (const Value& item : items) texts.push_back(*item.to_text());
    return Value::of_string(join(texts, separator != nullptr ? separator->text : ""));
  }
  if (call.name == "include?" && call.arguments.size() == 1)
    return Value::of_boolean(std::any_of(items.begin(), items.end(),
                                         [&](const Value& item) { return item.equals(call.arguments[0]); }));
  std::set<Value, decltype(less)> seen;
  if (call.name == "sort") {
    std::sort(items.begin(), items.end(), less);
  } else if (call.name == "uniq") {
    std::erase_if(items, [&](const Value& item) { return !seen.insert(item).second; });
  } else if (call.name == "-" && other != nullptr &&
             std::all_of(other->collection->items.begin(), other->collection->items.end(), is_plain)) {
    for (const Value& item : call.heap.flatten(other->collection->items)) seen.insert(item);
    std::erase_if(items, [&](const Value& item) { return seen.contains(item); });
  } else {
    return std::nullopt;
  }
  return call.heap.make(Kind::array, std::move(items));
}

// `size`, `first`, `drop(n)` and the like.
MethodResult by_position(const MethodCall& call, const Values& items) {
  const std::string_view name = call.name;
  const size_t size = items.size();
  if (call.arguments.empty()) {
    if (name == "size" || name == "length" || name == "count") return Value::of_integer(size);
    if (name == "first" || name == "last") return size == 0 ? Value() : items[name == "first" ? 0 : size - 1];
  }
  const Value* count = call.argument(0, Kind::integer);
  if (count == nullptr || count->number < 0) return std::nullopt;
  const auto n = static_cast<std::ptrdiff_t>(std::min<BigInteger>(count->number, size));
  if (name == "first" || name == "take")
    return call.heap.make(Kind::array, {items.begin(), items.begin() + n});
  if (name == "drop") return call.heap.make(Kind::array, {items.begin() + n, items.end()});
  if (name == "last") return call.heap.make(Kind::array, {items.end() - n, items.end()});
  return std::nullopt;
}

MethodResult rearrange(const MethodCall& call, Values items) {
  if (MethodResult result = by_position(call, items)) return result;
  const std::string_view name = call.name;
  const Value* other = call.argument(0, Kind::array);
  if (name == "+" && other != nullptr) {
    items.insert(items.end(), other->collection->items.begin(), other->collection->items.end());
  } else if (name == "product" && other != nullptr && call.arguments.size() == 1) {
    for (const Value& left : std::exchange(items, {})) {
      for (const Value& right : other->collection->items)
        items.push_back(call.heap.make(Kind::array, {left, right}));
    }
  } else if (name == "flatten" && call.arguments.empty()) {
    items = call.heap.flatten(items);
  } else if (name == "compact") {
    std::erase_if(items, [](const Value& item) { return item.is(Kind::nil); });
  } else if (name == "reverse") {
    std::reverse(items.begin(), items.end());
  } else if (name != "to_a" && name != "dup" && name != "clone") {
    return by_contents(call, std::move(items));
  }
  return call.heap.make(Kind::array, std::move(items));
}

}  // namespace

std::optional<std::pair<size_t, size_t>> slice_of(const MethodCall& call, size_t size) {
  const Value *index = call.argument(0, Kind::integer), *range = call.argument(0, Kind::range);
  const Value* length = call.argument(1, Kind::integer);
  const auto count = static_cast<BigInteger>(size);
  const auto position = [&](const Value& value) {
    return value.number < 0 ? value.number + count : value.number;
  };
  BigInteger first = -1, end = 0;
  if (index != nullptr) {
    first = position(*index);
    end = first + (length != nullptr ? length->number : 1);
  } else if (range != nullptr && range->collection->items[0].is(Kind::integer) &&
             range->collection->items[1].is(Kind::integer)) {
    first = position(range->collection->items[0]);
    end = position(range->collection->items[1]) + 1 - range->number;
  }
  if (first < 0 || first >= count || end < first) return std::nullopt;
  return std::pair(static_cast<size_t>(first), static_cast<size_t>(std::min(end, count) - first));
}

MethodResult collection_method(const MethodCall& call) {
  const bool is_hash = call.self.is(Kind::hash);
  if (!call.block && (is_hash || call.self.is(Kind::array))) {
    if (MethodResult result = is_hash ? hash_entry(call) : array_in_place(call)) return result;
    if (MethodResult result = is_hash ? hash_method(call) : std::nullopt) return result;
  }
  Elements items = elements_of(call);
  if (!items) return std::nullopt;
  for (const Value& item : *items) call.heap.charge_for(item);
  if (MethodResult result = iterate(call, *items)) return result;
  return call.block ? std::nullopt : rearrange(call, std::move(*items));
}

}  // namespace hbplan::ruby
