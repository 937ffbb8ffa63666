#include "storage/retention.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace hbplan {
namespace {

using Kind = RetentionPass::Kind;

constexpr int64_t kNever = std::numeric_limits<int64_t>::min();

bool marks_family(const Cell& cell) {
  return cell.type == CellType::delete_family || cell.type == CellType::delete_family_version;
}

bool marks_one_version(const Cell& cell) {
  return cell.type == CellType::delete_version || cell.type == CellType::delete_family_version;
}

// The markers met so far. They hide by timestamp alone, whichever was written first.
struct Markers {
  int64_t through = kNever;
  std::set<int64_t> versions;

  void add(const Cell& marker) {
    if (marks_one_version(marker)) {
      versions.insert(marker.timestamp);
    } else {
      through = std::max(through, marker.timestamp);
    }
  }
};

class RowWalk {
 public:
  RowWalk(const RetentionRules& rules, const RetentionPass& pass)
      : rules_(rules), pass_(pass), oldest_live_(rules.ttl_ms > 0 ? pass.now - rules.ttl_ms : kNever) {}

  // Moves the survivors of one column to `out`, which may overlap it, and returns their end.
  Cell* walk_column(std::span<const Cell> column, Cell* out) {
    column_ = {};
    versions_ = 0;
    kept_time_ = kNever;
    if (rules_.new_version_behavior) replay_in_write_order(column);
    for (const Cell& cell : column) {
      const Verdict verdict = judge(cell);
      if (verdict == Verdict::keep) *out++ = cell;
      // Markers of the whole family share the empty column, and HBase never seeks past them.
      if (verdict == Verdict::end_column && !cell.qualifier.empty()) break;
    }
    return out;
  }

 private:
  enum class Verdict { keep, drop, end_column };

  [[nodiscard]] bool expired(const Cell& cell) const { return cell.timestamp < oldest_live_; }
  [[nodiscard]] bool expired_by_own_ttl(const Cell& cell) const {
    return cell.ttl_ms > 0 && cell.timestamp < pass_.now - cell.ttl_ms;
  }

  // Whether this pass lets the marker hide puts.
  [[nodiscard]] bool obeys(const Cell& marker) const {
    if (pass_.kind == Kind::read) {
      return marker.timestamp >= pass_.from &&
             (rules_.keep_deleted == KeepDeleted::no || marker.timestamp < pass_.to);
    }
    return rules_.keep_deleted == KeepDeleted::no ||
           (rules_.keep_deleted == KeepDeleted::until_ttl && expired(marker));
  }

  Verdict judge(const Cell& cell) {
    if (expired(cell) && rules_.min_versions == 0 && !rules_.new_version_behavior) return Verdict::end_column;
    if (expired_by_own_ttl(cell)) return Verdict::drop;
    if (cell.type != CellType::put) return judge_marker(cell);
    if (rules_.new_version_behavior) {
      const auto survivor = survivors_.find(cell.timestamp);
      if (survivor == survivors_.end() || survivor->second != cell.sequence) return Verdict::drop;
    } else {
      if (cell.timestamp <= std::max(family_.through, column_.through)) return Verdict::end_column;
      if (family_.versions.contains(cell.timestamp) || column_.versions.contains(cell.timestamp)) {
        return Verdict::drop;
      }
    }
    if (cell.timestamp >= pass_.to) return Verdict::drop;
    if (cell.timestamp < pass_.from) return Verdict::end_column;
    return count_version(cell);
  }

  Verdict judge_marker(const Cell& marker) {
    const bool obeyed = obeys(marker);
    if (obeyed) (marks_family(marker) ? family_ : column_).add(marker);
    if (pass_.kind == Kind::some_files) return Verdict::keep;
    if (pass_.kind == Kind::read || obeyed) return Verdict::drop;
    return marker.timestamp < pass_.earliest_put ? Verdict::end_column : count_version(marker);
  }

  Verdict count_version(const Cell& cell) {
    if (cell.timestamp == kept_time_ && cell.type == kept_type_) return Verdict::drop;
    if (cell.type == CellType::put) ++versions_;
    if (versions_ > rules_.versions || (versions_ > rules_.min_versions && expired(cell)))
      return Verdict::end_column;
    kept_time_ = cell.timestamp;
    kept_type_ = cell.type;
    return Verdict::keep;
  }

  // With NEW_VERSION_BEHAVIOR a marker hides only earlier writes, and a version once pushed out stays out.
  void replay_in_write_order(std::span<const Cell> column) {
    std::vector<Cell> writes = family_markers_;
    for (const Cell& cell : column) {
      if (expired_by_own_ttl(cell) || (cell.type != CellType::put && !obeys(cell))) continue;
      writes.push_back(cell);
      if (marks_family(cell)) family_markers_.push_back(cell);
    }
    std::ranges::stable_sort(writes, {}, &Cell::sequence);
    survivors_.clear();
    for (const Cell& write : writes) {
      if (write.type == CellType::put) {
        survivors_[write.timestamp] = write.sequence;
        if (std::ssize(survivors_) > rules_.versions) survivors_.erase(survivors_.begin());
      } else if (marks_one_version(write)) {
        survivors_.erase(write.timestamp);
      } else {
        survivors_.erase(survivors_.begin(), survivors_.upper_bound(write.timestamp));
      }
    }
  }

  const RetentionRules& rules_;
  const RetentionPass& pass_;
  int64_t oldest_live_;
  Markers family_;
  Markers column_;
  int64_t versions_ = 0;
  int64_t kept_time_ = kNever;
  CellType kept_type_ = CellType::put;
  std::vector<Cell> family_markers_;
  std::map<int64_t, int64_t> survivors_;  // The sequence id of the put that holds each timestamp.
};

}  // namespace

void retain(std::vector<Cell>& row, const RetentionRules& rules, const RetentionPass& pass) {
  // Only a pass over all files can tell which of two writes came first.
  if (rules.new_version_behavior && pass.kind == Kind::some_files) return;
  RowWalk walk(rules, pass);
  Cell* out = row.data();
  for (auto first = row.begin(); first != row.end();) {
    const auto end = std::find_if(first + 1, row.end(),
                                  [&](const Cell& cell) { return cell.qualifier != first->qualifier; });
    out = walk.walk_column({first, end}, out);
    first = end;
  }
  row.resize(out - row.data());
}

}  // namespace hbplan
