#include "replay/store_compaction.h"

#include "estimate/writer.h"
#include "replay/store_entry.h"

namespace hbplan {

using namespace store_entry;

StoreCompaction::StoreCompaction(const Table& table, const std::vector<Store::Group>& groups,
                                 Requests requests, Sink sink)
    : table_(table), groups_(groups), requests_(requests), sink_(std::move(sink)) {
  for (const Family& family : table.families) {
    versions_.push_back(std::max<int64_t>(family.attributes.number("VERSIONS"), 1));
    deletes_go_by_timestamp_ |= table.workload.timestamp && !family.attributes.flag("NEW_VERSION_BEHAVIOR");
  }
}

void StoreCompaction::add(ByteView key, ByteView value) {
  const ByteView place = key.substr(0, key.size() - kTailBytes);
  if (place != place_) start_place(place);
  key.remove_prefix(place.size());
  const Version version{static_cast<int64_t>(flip_time(read_number(key, 8))),
                        static_cast<int64_t>(flip_record(read_number(key, 5)))};
  if (is_delete_) return deletes_.push_back(version);
  if (!deletes_.empty() && is_deleted(version)) return;

  // A record is lost if newer ones use up VERSIONS, or if it has the timestamp of the one before. Only a
  // timestamp that the writer sets can repeat: the server's are taken to differ, even if the sample's times
  // are equal.
  const bool repeats = records_ > 0 && table_.workload.timestamp && version.timestamp == last_timestamp_;
  last_timestamp_ = version.timestamp;
  const bool is_lost = repeats || records_ - lost_ >= fewest_versions_;
  // The newest record and the first lost one are kept, for a finding to show side by side.
  const bool is_example = records_++ == 0 || (is_lost && lost_ == 0);
  lost_ += is_lost ? 1 : 0;
  if (is_example)
    examples_[is_lost ? 1 : 0] = {version.timestamp, version.record, values_.size(), value.size()};
  if (add_to_columns(version, value) || is_example) values_ += value;
}

// Gives each value of the record to its column, if that has room for another version. Returns whether any
// did. The caller must then append `value` to values_, where the columns expect it.
bool StoreCompaction::add_to_columns(Version version, ByteView value) {
  const std::vector<CellLayout::Slot>& slots = groups_[group_].slots;
  bool is_kept = false, is_empty = true;
  ByteView rest = value;
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    const ByteView text = read_value(rest);
    is_empty = is_empty && text.empty();
    if (text.empty() || !has_room(columns_[slot], slots[slot].family, version)) continue;
    version.offset = values_.size() + (text.data() - value.data());
    version.size = text.size();
    columns_[slot].push_back(version);
    is_kept = true;
  }
  if (is_empty && groups_.size() == 1 && has_room(blank_, 0, version)) blank_.push_back(version);
  return is_kept;
}

// Whether a delete of its row removes the put. A delete also hides a put that arrives later with the same or
// an older timestamp. That is rarely intended, so such puts are counted in `stored_.hidden`.
bool StoreCompaction::is_deleted(const Version& put) {
  const Version& newest = deletes_[0];
  if (put.timestamp > newest.timestamp) return false;
  // Record numbers tell which came first only if the sample is in order of arrival, and its timestamps are
  // not simply the arrival times. Otherwise the newer timestamp is taken to have come later.
  const Workload& workload = table_.workload;
  const bool is_file_order_known =
      requests_.are_in_order && workload.timestamp && workload.timestamp->value.field != workload.time;
  const auto comes_later = [&](const Version& removal) {
    return removal.timestamp >= put.timestamp &&
           (removal.record > put.record || (removal.timestamp > put.timestamp && !is_file_order_known));
  };
  if (std::ranges::any_of(deletes_, comes_later)) return true;
  if (!deletes_go_by_timestamp_) return false;
  if (group_ + 1 == groups_.size() && stored_.hidden.puts++ == 0)
    stored_.hidden.example = {row_.key, put.record + 1, newest.record + 1, put.timestamp, newest.timestamp};
  return true;
}

Stored StoreCompaction::finish() {
  end_place();
  end_row();
  return std::move(stored_);
}

bool StoreCompaction::has_room(const std::vector<Version>& column, size_t family,
                               const Version& version) const {
  return column.empty() || (static_cast<int64_t>(column.size()) < versions_[family] &&
                            (column.back().timestamp != version.timestamp || !table_.workload.timestamp));
}

void StoreCompaction::start_place(ByteView place) {
  end_place();
  place_ = place;
  read_escaped(place, next_row_);
  if (next_row_ != row_.key) {
    end_row();
    row_.key.swap(next_row_);
    deletes_.clear();
  }
  const uint64_t group = read_number(place, 2);
  is_delete_ = group == kDeletes;
  if (is_delete_) return;
  group_ = group - 1;
  fewest_versions_ = groups_[group_].slots.empty() ? versions_[0] : INT64_MAX;
  for (const CellLayout::Slot& slot : groups_[group_].slots)
    fewest_versions_ = std::min(fewest_versions_, versions_[slot.family]);
  qualifier_.clear();
  if (groups_[group_].qualifier) read_escaped(place, qualifier_);
  columns_.resize(std::max(columns_.size(), groups_[group_].slots.size()));
}

void StoreCompaction::write(size_t family, ByteView qualifier, std::vector<Version>& column) {
  for (const Version& version : column) {
    const Cell cell{.row = row_.key,
                    .family = table_.families[family].name,
                    .qualifier = qualifier,
                    .timestamp = version.timestamp,
                    .value = {values_.data() + version.offset, version.size},
                    .sequence = kFirstSequence + version.record / requests_.records - requests_.first};
    sink_(family, cell);
    ++row_.cells;
    row_.bytes += static_cast<int64_t>(cell.serialized_size());
  }
  column.clear();
}

Stored::Collision::Record StoreCompaction::describe(const Version& record) const {
  ByteView rest = ByteView(values_).substr(record.offset, record.size);
  std::vector<std::string> cells;
  for (const CellLayout::Slot& slot : groups_[group_].slots) {
    const ByteView text = read_value(rest);
    if (cells.size() < 6)
      cells.push_back(fmt::format("{}={}", table_.fields[slot.field].name, abbreviate(text, 24)));
  }
  return {record.record + 1, join(cells, ", ")};
}

void StoreCompaction::end_place() {
  if (records_ == 0) return;
  const Store::Group& group = groups_[group_];
  write(0, qualifier_, blank_);
  for (size_t slot = 0; slot < group.slots.size(); ++slot) {
    const std::string& name = group.slots[slot].name;
    write(group.slots[slot].family, group.qualifier ? name_.assign(qualifier_).append(name) : name,
          columns_[slot]);
  }
  // Only the last group counts lost records. In a table with wide rows, the first group holds the families
  // without a `qualifier`, and every record of a row is expected to overwrite those.
  if (group_ + 1 == groups_.size()) stored_.overwritten += records_ - 1;
  if (group_ + 1 == groups_.size() && lost_ > 0) {
    stored_.lost += lost_;
    keep_largest(stored_.collisions, &Stored::Collision::records, records_, [&] {
      return Stored::Collision{row_.key, records_, describe(examples_[0]), describe(examples_[1])};
    });
  }
  records_ = lost_ = 0;
  values_.clear();
}

void StoreCompaction::end_row() {
  if (row_.cells == 0) return;
  ++stored_.rows;
  stored_.cells += row_.cells;
  keep_largest(stored_.largest_rows, &Stored::Row::bytes, row_.bytes, [&] { return row_; });
  row_.cells = row_.bytes = 0;
}

}  // namespace hbplan
