#include "plan/query_plan.h"

#include <algorithm>
#include <limits>

#include "base/units.h"
#include "key/part_traits.h"
#include "plan/part_order.h"

namespace hbplan {
namespace {

constexpr int64_t kMostFanOut = 65536;
constexpr size_t kMostHashBits = 8;
// Finer buckets would turn an ordinary range into thousands of scans.
constexpr int64_t kShortestPeriodMs = kMinuteMs;

class QueryPlanner {
 public:
  QueryPlanner(const RowKey& key, const Fields& fields, const Query& query)
      : key_(key), fields_(fields), query_(query) {}

  QueryPlan plan() {
    choose_uses();
    // Visiting buckets pays only if something after them narrows the read, or comes in order.
    const std::vector<PartUse> all_uses = plan_.uses;
    while (!plan_.uses.empty() && !narrows(plan_.uses.size() - 1) && !names_whole_key())
      plan_.uses.pop_back();
    while (plan_.uses.size() < all_uses.size() && all_uses[plan_.uses.size()] == PartUse::known)
      plan_.uses.push_back(PartUse::known);
    if (query_.order && query_.limit && !direction(plan_.uses) && direction(all_uses)) plan_.uses = all_uses;

    count_reads();
    find_filters();
    find_overlap();
    choose_ordering();
    choose_kind();
    write_templates();
    return plan_;
  }

 private:
  [[nodiscard]] bool is_given(FieldId field) const { return std::ranges::count(query_.equals, field) > 0; }

  [[nodiscard]] bool is_known(size_t part) const {
    if (key_.parts[part].facts().is_random) return false;
    return std::ranges::all_of(key_.parts[part].inputs(), [&](FieldId field) { return is_given(field); });
  }

  [[nodiscard]] const FieldPart* holding(size_t part, std::optional<FieldId> field) const {
    return part < key_.parts.size() && field ? key_.parts[part].value_of(*field) : nullptr;
  }

  [[nodiscard]] bool narrows(size_t part) const {
    return plan_.uses[part] != PartUse::each_bucket && !key_.parts[part].inputs().empty();
  }

  [[nodiscard]] bool names_whole_key() const {
    return plan_.uses.size() == key_.parts.size() && !plan_.has(PartUse::bounded) &&
           std::ranges::any_of(key_.parts, &KeyPart::value);
  }

  // Whether a scan for each value of a time bucket beats one scan across them.
  [[nodiscard]] bool steps_through(size_t part) const {
    const FieldPart& bucket = *holding(part, query_.range);
    if (bucket.resolution_ms() < kShortestPeriodMs || plan_.has(PartUse::each_period)) return false;
    const SortOrder order = order_of(bucket, fields_);
    if (order == SortOrder::none) return ends_clearly(key_, fields_, part);
    for (size_t next = part + 1; next < key_.parts.size(); ++next) {
      if (const FieldPart* finer = holding(next, query_.range)) {
        return finer->resolution_ms() < bucket.resolution_ms() &&
               order_of(*finer, fields_) != SortOrder::none &&
               (next > part + 1 || order_of(*finer, fields_) != order);
      }
      if (is_known(next) && !key_.parts[next].inputs().empty()) return true;
      if (!is_known(next) && bucket_values(key_.parts[next]).empty()) break;
    }
    return false;
  }

  // A time may be bounded in several parts: its day, and then the time itself.
  void bound_from(size_t part) {
    const SortOrder order = order_of(*holding(part, query_.range), fields_);
    if (order == SortOrder::none) return;
    plan_.descends = order == SortOrder::descending;
    plan_.least = std::numeric_limits<int64_t>::min();
    plan_.greatest = std::numeric_limits<int64_t>::max();
    for (const FieldPart* value = nullptr;
         (value = holding(part, query_.range)) != nullptr && order_of(*value, fields_) == order; ++part) {
      plan_.uses.push_back(PartUse::bounded);
      if (!fields_[value->field].is_number()) return;
      const auto [least, greatest] = ordered_span(*value, fields_);
      plan_.least = std::max(plan_.least, least);
      plan_.greatest = std::min(plan_.greatest, greatest);
    }
  }

  void choose_uses() {
    int64_t fan_out = 1;
    for (size_t part = 0; part < key_.parts.size(); ++part) {
      if (is_known(part)) {
        plan_.uses.push_back(PartUse::known);
      } else if (holding(part, query_.range) == nullptr) {
        fan_out *= std::ssize(bucket_values(key_.parts[part]));
        if (fan_out == 0 || fan_out > kMostFanOut || !ends_clearly(key_, fields_, part)) return;
        plan_.uses.push_back(PartUse::each_bucket);
      } else if (steps_through(part)) {
        plan_.uses.push_back(PartUse::each_period);
      } else {
        bound_from(part);
        return;
      }
    }
  }

  void count_reads() {
    for (size_t part = 0; part < plan_.uses.size(); ++part) {
      if (plan_.uses[part] == PartUse::each_bucket)
        plan_.fan_out *= std::ssize(bucket_values(key_.parts[part]));
      if (plan_.uses[part] == PartUse::each_period)
        plan_.period_ms = holding(part, query_.range)->resolution_ms();
    }
  }

  void find_filter(FieldId field) {
    bool narrowed = false, exact = false;
    for (size_t part = 0; part < plan_.uses.size(); ++part) {
      const FieldPart* value = holding(part, field);
      if (value == nullptr) continue;
      narrowed = true;
      if (plan_.uses[part] == PartUse::known) exact |= keeps_precision(*value, fields_);
      // A query's bound can lie in the middle of a second or a day, even if every record's time is a whole
      // one.
      if (plan_.uses[part] == PartUse::bounded)
        exact |= value->resolution_ms() == 1 && keeps_precision(*value, fields_) &&
                 sorts_before_extensions(key_, fields_, part);
    }
    if (!exact) (narrowed ? plan_.edge_filters : plan_.filters).push_back(field);
  }

  void find_filters() {
    for (const FieldId field : query_.equals) find_filter(field);
    if (query_.range) find_filter(*query_.range);
  }

  [[nodiscard]] bool next_part_marks_end(size_t part) const {
    if (part + 1 >= plan_.uses.size()) return false;
    const KeyPart& next = key_.parts[part + 1];
    return width_of(next, fields_).least > 0 &&
           (key_.parts[part].bytes_held(fields_) & next.bytes_held(fields_)).none();
  }

  [[nodiscard]] bool is_behind_hash(size_t part) const {
    const FieldPart* value = key_.parts[part].value();
    for (size_t other = 0; value != nullptr && other < plan_.uses.size(); ++other) {
      const KeyPart& hash = key_.parts[other];
      if (hash.facts().hash_bits > 0 && other < part && plan_.uses[other] == PartUse::known &&
          std::ranges::count(hash.inputs(), value->field) > 0)
        return true;
    }
    return false;
  }

  void find_overlap() {
    for (size_t part = 0; part < plan_.uses.size() && !names_whole_key(); ++part) {
      if (plan_.uses[part] != PartUse::known || ends_clearly(key_, fields_, part) ||
          next_part_marks_end(part))
        continue;
      const bool terminated = !terminator_of(key_, part).empty();
      if (!plan_.overlap || (plan_.overlap->terminated && !terminated))
        plan_.overlap = {part, terminated, is_behind_hash(part)};
    }
  }

  // How the field asked for runs within one scan. If it does not, `blocker` is the part in the way.
  std::optional<SortOrder> direction(const std::vector<PartUse>& uses, size_t* blocker = nullptr) const {
    std::optional<SortOrder> found;
    for (size_t part = 0; part < key_.parts.size(); ++part) {
      const FieldPart* value = holding(part, query_.order->field);
      const bool is_constant = part < uses.size() ? uses[part] != PartUse::bounded : is_known(part);
      if (is_constant && value != nullptr && keeps_precision(*value, fields_)) return SortOrder::ascending;
      if (is_constant) continue;
      if (blocker != nullptr) *blocker = part;
      if (value == nullptr) break;
      const SortOrder order = order_of(*value, fields_);
      if (order == SortOrder::none || order != found.value_or(order) ||
          !sorts_before_extensions(key_, fields_, part))
        break;
      if (keeps_precision(*value, fields_) || value->resolution_ms() == 1) return order;
      found = order;
    }
    return std::nullopt;
  }

  void choose_ordering() {
    if (!query_.order) return;
    const bool is_several = plan_.fan_out > 1 || plan_.period_ms > 0;
    if (is_given(query_.order->field) || (names_whole_key() && !is_several)) {
      plan_.ordering = Ordering::free;
      return;
    }
    size_t blocker = key_.parts.size();
    if (const std::optional<SortOrder> order = direction(plan_.uses, &blocker)) {
      plan_.reversed = !names_whole_key() && (order == SortOrder::descending) != query_.order->descending;
      plan_.ordering = is_several       ? Ordering::merge
                       : plan_.reversed ? Ordering::reverse_scan
                                        : Ordering::free;
      return;
    }
    plan_.ordering = Ordering::sort;
    if (blocker < key_.parts.size()) plan_.unordered_part = blocker;
  }

  void choose_kind() {
    const bool is_several = plan_.fan_out > 1 || plan_.period_ms > 0;
    bool is_narrow = query_.limit && plan_.filters.empty() && plan_.ordering != Ordering::sort;
    for (size_t part = 0; part < plan_.uses.size(); ++part) is_narrow |= narrows(part);
    if (names_whole_key()) {
      plan_.kind = is_several ? ReadKind::multi_get : ReadKind::get;
    } else if (is_narrow) {
      plan_.kind = is_several ? ReadKind::multi_scan : ReadKind::scan;
    }
  }

  [[nodiscard]] std::string key_template(std::string_view bound) const {
    std::vector<std::string> parts;
    for (size_t part = 0; part < plan_.uses.size(); ++part) {
      const Bytes* literal = key_.parts[part].facts().constant;
      const std::string name = describe(key_.parts[part], fields_);
      parts.push_back(literal != nullptr                     ? to_string_binary(*literal, "{}")
                      : plan_.uses[part] == PartUse::known   ? fmt::format("{{{}}}", name)
                      : plan_.uses[part] == PartUse::bounded ? fmt::format("{{{}: {}}}", name, bound)
                                                             : fmt::format("{{each {}}}", name));
    }
    if (!parts.empty() && parts.size() < key_.parts.size() && !plan_.has(PartUse::bounded))
      parts.emplace_back();
    return join(parts, to_string_binary(key_.separator, "{}"));
  }

  void write_templates() {
    plan_.start = key_template(plan_.descends ? "to - 1" : "from");
    if (plan_.is_get() || plan_.uses.empty()) return;
    const bool bounds_text = plan_.has(PartUse::bounded) && !fields_[*query_.range].is_number();
    plan_.stop =
        bounds_text ? key_template("to") : "after " + key_template(plan_.descends ? "from" : "to - 1");
  }

  const RowKey& key_;
  const Fields& fields_;
  const Query& query_;
  QueryPlan plan_;
};

}  // namespace

bool QueryPlan::has(PartUse use) const { return std::ranges::count(uses, use) > 0; }

QueryPlan plan_query(const RowKey& key, const Fields& fields, const Query& query) {
  return QueryPlanner(key, fields, query).plan();
}

std::string describe(const QueryPlan& plan) {
  if (plan.kind == ReadKind::full_scan) return "a full scan";
  const std::string noun = plan.is_get() ? "get" : "scan";
  std::string text =
      plan.fan_out == 1 ? "one " + noun : format_count(static_cast<double>(plan.fan_out), noun);
  if (plan.period_ms > 0) text += fmt::format(" for each {} of the range", format_duration(plan.period_ms));
  return text;
}

std::vector<Bytes> bucket_values(const KeyPart& part) {
  return part.facts().hash_bits > kMostHashBits ? std::vector<Bytes>()
                                                : buckets_of(part, RareBuckets::included);
}

bool reads_family(const Query& query, const Family& family) {
  return query.columns.empty() ||
         std::ranges::find_first_of(query.columns, family.columns) != query.columns.end();
}

}  // namespace hbplan
