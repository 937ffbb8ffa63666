// What a change does to a table that holds data. `diff` and `lint` both judge by this, and they call a change
// harmless only if that is known.
#pragma once

#include <optional>

#include "spec/table.h"

namespace hbplan {

// From the least costly to the most.
enum class Cost {
  online,
  after_compaction,
  unproven,  // It needs something of the cluster, or what it does is not known.
  risky,     // It takes a protection away, changes what clients may do, can overload servers, or is refused.
  loses_data,
  needs_rewrite,
};
template <>
inline const std::vector<std::string_view> kNames<Cost>{"online", "after-compaction", "unproven",
                                                        "risky",  "loses-data",       "needs-rewrite"};

constexpr bool is_harmless(Cost cost) { return cost <= Cost::after_compaction; }

struct Judgement {
  Cost cost;
  std::string effect;  // May be empty.
  // False where a plain `alter` is the wrong way; `effect` then gives the right one.
  bool has_statement = true;
  // It needs something on the servers, such as a codec, so even an empty table may be refused.
  bool needs_setup = false;
};

// A value that is not set is its default, or else empty. An old one that is not known is null.
struct ValueChange {
  std::optional<std::string_view> from;
  std::string_view to;
};

// Where a change is made.
struct ChangeSite {
  const Table &before, &after;
  const Attributes& attributes;  // Those of `after`, or of its family, that hold the new value.
};

inline constexpr std::string_view kFileTracker = "hbase.store.file-tracker.impl";
// The effect of a change whose only cost is this.
inline constexpr std::string_view kDisablesTable = "the table must be disabled meanwhile";

Judgement judge_attribute(const AttributeDefinition& definition, ValueChange change, const ChangeSite& site);
// Of a key under CONFIGURATION or METADATA.
Judgement judge_setting(std::string_view name, ValueChange change, const ChangeSite& site);
Judgement judge_coprocessor(ValueChange change);

}  // namespace hbplan
