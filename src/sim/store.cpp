#include "sim/store.h"

#include <algorithm>
#include <array>

#include "base/parallel.h"
#include "sim/store_entry.h"
#include "storage/hfile.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

using namespace store_entry;

constexpr size_t kExamples = 3;
// Where the workload has no clock, records arrive a millisecond apart from here on.
constexpr int64_t kFirstInstant = 1'767'225'600'000;
// HBase numbers a region's writes by request, and a client's request holds about this many.
constexpr int64_t kRecordsPerRequest = 1000;

std::vector<Store::Group> group_slots(const Table& table) {
  std::vector<Store::Group> groups(1);
  const CellLayout layout(table);
  for (const CellLayout::Slot& slot : layout.slots()) {
    const std::optional<FieldId> qualifier = table.families[slot.family].qualifier;
    if (qualifier && (groups.size() == 1 || groups.back().slots[0].family != slot.family))
      groups.push_back({qualifier});
    (qualifier ? groups.back() : groups.front()).slots.push_back(slot);
  }
  if (groups.size() > 1 && groups[0].slots.empty()) groups.erase(groups.begin());
  return groups;
}

// Keeps the kExamples largest, earlier ones first among equals. `make` runs only for one that gets in.
template <typename T, typename Make>
void keep_largest(std::vector<T>& largest, int64_t T::* measure, int64_t size, const Make& make) {
  if (largest.size() == kExamples && largest.back().*measure >= size) return;
  largest.insert(
      std::find_if(largest.begin(), largest.end(), [&](const T& other) { return other.*measure < size; }),
      make());
  if (largest.size() > kExamples) largest.pop_back();
}

// Reads one region's entries in order, and measures what a major compaction would keep.
class Compaction {
 public:
  Compaction(const Table& table, const std::vector<Store::Group>& groups, size_t regions)
      : table_(table),
        groups_(groups),
        regions_(static_cast<int64_t>(regions)),
        files_(table.families.size()) {
    for (const Family& family : table.families)
      versions_.push_back(std::max<int64_t>(family.attributes.number("VERSIONS"), 1));
  }

  void add(ByteView key, ByteView value) {
    const ByteView place = key.substr(0, key.size() - kTailBytes);
    if (place != place_) start_place(place);
    key.remove_prefix(place.size());
    Version version{static_cast<int64_t>(flip_time(read_number(key, 8))),
                    static_cast<int64_t>(flip_record(read_number(key, 5)))};

    // Entries come newest first. One that fills no column with room for it is needed only as an example.
    const std::vector<CellLayout::Slot>& slots = groups_[group_].slots;
    const size_t start = values_.size();
    bool is_kept = ++records_ <= 2, is_empty = true;
    ByteView rest = value;
    for (size_t slot = 0; slot < slots.size(); ++slot) {
      const ByteView text = read_value(rest);
      is_empty = is_empty && text.empty();
      if (text.empty() || !has_room(columns_[slot], slots[slot].family, version)) continue;
      version.offset = start + (text.data() - value.data());
      version.size = text.size();
      columns_[slot].push_back(version);
      is_kept = true;
    }
    if (is_empty && groups_.size() == 1 && has_room(blank_, 0, version)) blank_.push_back(version);
    if (is_kept) values_ += value;
    if (records_ <= 2) examples_[records_ - 1] = {version.timestamp, version.record, start, value.size()};
  }

  Stored finish() {
    end_place();
    end_row();
    for (std::optional<HFileSizer>& file : files_) {
      if (file) stored_.bytes += file->finish().bytes;
    }
    return std::move(stored_);
  }

 private:
  struct Version {
    int64_t timestamp, record;
    size_t offset = 0, size = 0;  // In values_.
  };

  [[nodiscard]] bool has_room(const std::vector<Version>& column, size_t family,
                              const Version& version) const {
    return column.empty() || (static_cast<int64_t>(column.size()) < versions_[family] &&
                              column.back().timestamp != version.timestamp);
  }

  void start_place(ByteView place) {
    end_place();
    place_ = place;
    read_escaped(place, next_row_);
    if (next_row_ != row_.key) {
      end_row();
      row_.key.swap(next_row_);
    }
    group_ = read_number(place, 2);
    qualifier_.clear();
    if (groups_[group_].qualifier) read_escaped(place, qualifier_);
    columns_.resize(std::max(columns_.size(), groups_[group_].slots.size()));
  }

  void write(size_t family, ByteView qualifier, std::vector<Version>& column) {
    for (const Version& version : column) {
      if (!files_[family]) files_[family].emplace(hfile_options(table_.families[family]));
      const Cell cell{.row = row_.key,
                      .family = table_.families[family].name,
                      .qualifier = qualifier,
                      .timestamp = version.timestamp,
                      .value = {values_.data() + version.offset, version.size},
                      .sequence = 4 + version.record / std::max(kRecordsPerRequest, regions_)};
      files_[family]->add(cell);
      ++row_.cells;
      row_.bytes += static_cast<int64_t>(cell.serialized_size());
    }
    column.clear();
  }

  [[nodiscard]] Stored::Collision::Record describe(const Version& record) const {
    ByteView rest = ByteView(values_).substr(record.offset, record.size);
    std::vector<std::string> cells;
    for (const CellLayout::Slot& slot : groups_[group_].slots) {
      const ByteView text = read_value(rest);
      if (cells.size() < 6)
        cells.push_back(fmt::format("{}={}", table_.fields[slot.field].name, abbreviate(text, 24)));
    }
    return {record.record + 1, join(cells, ", ")};
  }

  void end_place() {
    if (records_ == 0) return;
    const Store::Group& group = groups_[group_];
    write(0, qualifier_, blank_);
    for (size_t slot = 0; slot < group.slots.size(); ++slot) {
      const std::string& name = group.slots[slot].name;
      write(group.slots[slot].family, group.qualifier ? name_.assign(qualifier_).append(name) : name,
            columns_[slot]);
    }
    // In a table with wide rows, the plain families are meant to be written again.
    if (records_ > 1 && group_ + 1 == groups_.size()) {
      stored_.overwritten += records_ - 1;
      keep_largest(stored_.collisions, &Stored::Collision::records, records_, [&] {
        return Stored::Collision{row_.key, records_, describe(examples_[0]), describe(examples_[1])};
      });
    }
    records_ = 0;
    values_.clear();
  }

  void end_row() {
    if (row_.cells == 0) return;
    ++stored_.rows;
    stored_.cells += row_.cells;
    keep_largest(stored_.largest_rows, &Stored::Row::bytes, row_.bytes, [&] { return row_; });
    row_.cells = row_.bytes = 0;
  }

  const Table& table_;
  const std::vector<Store::Group>& groups_;
  int64_t regions_;
  std::vector<int64_t> versions_;
  std::vector<std::optional<HFileSizer>> files_;
  Stored stored_;
  Stored::Row row_;

  // A place is a row, a group and a qualifier value: what records collide on.
  Bytes place_, next_row_, qualifier_, name_, values_;
  size_t group_ = 0;
  int64_t records_ = 0;
  std::vector<std::vector<Version>> columns_;
  std::vector<Version> blank_;  // Of records with no value at all.
  std::array<Version, 2> examples_{};
};

Bytes store_bound(ByteView boundary) {
  Bytes bound(2 * boundary.size() + 2, '\0');
  bound.resize(write_escaped(boundary, bound.data()) - bound.data() - 2);
  return bound;
}

}  // namespace

Store::Store(const Table& table, const RegionMap& regions, size_t threads, size_t memory)
    : table_(table),
      regions_(regions),
      threads_(threads),
      groups_(group_slots(table)),
      runs_(regions.size(), threads, memory) {}

int64_t Store::timestamp_of(const Records& records, size_t i) const {
  const Workload& workload = table_.workload;
  if (workload.timestamp)
    return workload.timestamp->value.number_for(records.columns[workload.timestamp->value.field].number[i]);
  return workload.time ? records.columns[*workload.time].number[i] : kFirstInstant + records_;
}

void Store::add(const Batch& batch, std::span<const uint32_t> regions) {
  const auto room = [](Bytes& buffer, size_t size) {
    if (buffer.size() < size + kReadAhead) buffer.resize(2 * size + kReadAhead);
    return buffer.data();
  };
  for (size_t i = 0; i < regions.size(); ++i, ++records_) {
    const auto text = [&](FieldId field) { return batch.records.columns[field].text[i]; };
    for (size_t index = 0; index < groups_.size(); ++index) {
      const Group& group = groups_[index];
      const ByteView qualifier = group.qualifier ? text(*group.qualifier) : ByteView();
      char* key = write_number(
          index, 2,
          write_escaped(batch.keys[i], room(key_, 2 * (batch.keys[i].size() + qualifier.size()) + 32)));
      if (group.qualifier) key = write_escaped(qualifier, key);
      key = write_number(flip_record(records_), 5,
                         write_number(flip_time(timestamp_of(batch.records, i)), 8, key));

      size_t size = 0;
      for (const CellLayout::Slot& slot : group.slots) size += 8 + text(slot.field).size();
      char* value = room(value_, size);
      for (const CellLayout::Slot& slot : group.slots)
        value = copy_ahead(text(slot.field), write_size(text(slot.field).size(), value));
      runs_.add(regions[i], {key_.data(), key}, {value_.data(), value});
    }
  }
}

Stored Store::finish() {
  runs_.flush();
  std::vector<Stored> parts(regions_.size());
  parallel_for(regions_.size(), threads_, [&](size_t region) {
    Compaction compaction(table_, groups_, regions_.size());
    runs_.scan(store_bound(regions_.start(region)), store_bound(regions_.end(region)),
               [&](ByteView key, ByteView value) { compaction.add(key, value); });
    parts[region] = compaction.finish();
  });

  Stored stored;
  for (const Stored& part : parts) {
    stored.regions.push_back({part.rows, part.bytes});
    stored.rows += part.rows;
    stored.cells += part.cells;
    stored.bytes += part.bytes;
    stored.overwritten += part.overwritten;
    for (const Stored::Collision& c : part.collisions)
      keep_largest(stored.collisions, &Stored::Collision::records, c.records, [&] { return c; });
    for (const Stored::Row& row : part.largest_rows)
      keep_largest(stored.largest_rows, &Stored::Row::bytes, row.bytes, [&] { return row; });
  }
  return stored;
}

}  // namespace hbplan
