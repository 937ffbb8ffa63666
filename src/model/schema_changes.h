// What differs in the families and options of two forms of a table, and what each difference costs.
#pragma once

#include "model/change_cost.h"

namespace hbplan {

struct Change : Judgement {
  std::string what;
  Span span;                                       // Of the new value or the removal, if it was written.
  const AttributeDefinition* attribute = nullptr;  // Null for any other kind of change.
  // It does harm only if the old value, which is not known, is not the default.
  bool is_doubtful = false;
};

// The changes to one family, or to the table's own options.
struct PartChanges {
  enum class Kind { options, family, added_family, dropped_family };

  Kind kind;
  std::string family;
  std::vector<Change> changes;
  // What an `alter` must set. An empty setting removes what has its name.
  Attributes edit;
  std::vector<std::string> added_coprocessors;
};

// Of tables in stored form, and only the parts that differ. In a partial table, what is neither set nor
// removed is not known: as an old value it may be anything, and as a new one it is no change.
std::vector<PartChanges> schema_changes(const Table& before, const Table& after);

// What a new table needs of the cluster.
std::vector<Change> needs_of(const Table& table);

}  // namespace hbplan
