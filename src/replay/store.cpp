#include "replay/store.h"

#include <algorithm>
#include <utility>

#include "base/expect.h"
#include "base/parallel.h"
#include "estimate/writer.h"
#include "replay/store_compaction.h"
#include "replay/store_entry.h"
#include "storage/hfile.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

using namespace store_entry;

// How many uncompressed bytes the codecs are compared on: in all, and at least for each family.
constexpr size_t kBytesToCompare = 1536 * kKiB;
constexpr size_t kLeastBytesToCompare = 512 * kKiB;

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
      runs_(regions.size(), threads, memory),
      first_records_(regions.size(), INT64_MAX) {}

void Store::add(const Batch& batch, std::span<const uint32_t> regions) {
  expect(regions.size() == batch.keys.size());
  const auto room = [](Bytes& buffer, size_t size) {
    if (buffer.size() < size + kReadAhead) buffer.resize(2 * size + kReadAhead);
    return buffer.data();
  };
  if (records_ == 0)
    records_per_round_ = std::max(records_per_round(table_, batch), static_cast<int64_t>(regions_.size()));
  for (size_t i = 0; i < regions.size(); ++i, ++records_) {
    first_records_[regions[i]] = std::min(first_records_[regions[i]], records_);
    if (const std::optional<FieldId> time = table_.workload.time) {
      const int64_t arrival = batch.records.columns[*time].number[i];
      is_in_order_ &= std::exchange(last_arrival_, arrival) <= arrival;
    }
    const auto text = [&](FieldId field) { return batch.records.columns[field].text[i]; };
    const auto write_tail = [&](char* key) {
      return write_number(
          flip_record(records_), 5,
          write_number(flip_time(cell_timestamp(table_, batch.records, i, records_)), 8, key));
    };
    if (is_delete(table_, batch.records, i)) {
      char* const row_end = write_escaped(batch.keys[i], room(key_, 2 * batch.keys[i].size() + 32));
      runs_.add(regions[i], {key_.data(), write_tail(write_number(kDeletes, 2, row_end))}, "");
      continue;
    }
    for (size_t index = 0; index < groups_.size(); ++index) {
      const Group& group = groups_[index];
      const ByteView qualifier = group.qualifier ? text(*group.qualifier) : ByteView();
      char* key = write_number(
          index + 1, 2,
          write_escaped(batch.keys[i], room(key_, 2 * (batch.keys[i].size() + qualifier.size()) + 32)));
      if (group.qualifier) key = write_escaped(qualifier, key);
      key = write_tail(key);

      size_t size = 0;
      for (const CellLayout::Slot& slot : group.slots) size += 8 + slot.value(batch.records, i).size();
      char* value = room(value_, size);
      for (const CellLayout::Slot& slot : group.slots)
        value =
            copy_ahead(slot.value(batch.records, i), write_size(slot.value(batch.records, i).size(), value));
      runs_.add(regions[i], {key_.data(), key}, {value_.data(), value});
    }
  }
}

Stored Store::compact(ByteView start, ByteView end,
                      const std::function<void(size_t, const Cell&)>& sink) const {
  const int64_t first_round = first_records_[regions_.locate(start)] / records_per_round_;
  StoreCompaction compaction(table_, groups_, {records_per_round_, first_round, is_in_order_}, sink);
  runs_.scan(store_bound(start), store_bound(end),
             [&](ByteView key, ByteView value) { compaction.add(key, value); });
  return compaction.finish();
}

// Compresses evenly spaced blocks with every codec and encoding. The results are scaled so that the family's
// own codec and encoding give its measured size.
CodecSizes Store::compare_codecs(size_t family, const std::vector<RowRange>& blocks,
                                 const Stored::Family& whole) const {
  const HFileOptions options = hfile_options(table_.families[family]);
  const size_t budget = std::max(kLeastBytesToCompare, kBytesToCompare / table_.families.size());
  const size_t plain_block = static_cast<size_t>(whole.cell_bytes) / blocks.size() + 1;
  const size_t count =
      std::clamp<size_t>(budget / std::min(plain_block, options.block_size), 1, blocks.size());
  std::vector<CodecSizes> sizes(count);
  parallel_for(count, threads_, [&](size_t i) {
    const RowRange& block = blocks[(2 * i + 1) * blocks.size() / (2 * count)];
    Arena arena;
    std::vector<Cell> cells;
    size_t bytes = 0;
    compact(block.start, block.end, [&](size_t of, Cell cell) {
      if (of != family || bytes >= options.block_size) return;
      for (std::string_view* text : {&cell.row, &cell.qualifier, &cell.value}) *text = arena.copy(*text);
      cells.push_back(cell);
      bytes += cell.serialized_size();
    });
    sizes[i] = block_sizes(cells);
  });
  for (size_t i = 1; i < count; ++i) sizes[0] += sizes[i];
  return sizes[0].scaled(static_cast<double>(whole.data_bytes) / sizes[0].at(options.codec, options.encoding),
                         static_cast<double>(whole.bytes - whole.data_bytes));
}

void Store::add_file(size_t region, const HFileSize& file, Stored::Family& family,
                     std::vector<RowRange>& blocks) const {
  ++family.files;
  family.bytes += file.bytes;
  family.data_bytes += file.data_bytes;
  family.fixed_bytes += file.fixed_bytes;
  family.cell_bytes += file.cell_bytes;
  family.parts += file.parts;
  // A row that fills many blocks is read once.
  const std::vector<std::string>& rows = file.block_rows;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (i > 0 && rows[i] == rows[i - 1]) continue;
    const auto next = std::upper_bound(rows.begin() + static_cast<ptrdiff_t>(i), rows.end(), rows[i]);
    blocks.push_back({rows[i], next != rows.end() ? *next : Bytes(regions_.end(region))});
  }
}

Stored Store::finish(bool compares_codecs) {
  runs_.flush();
  const size_t families = table_.families.size();
  std::vector<Stored> parts(regions_.size());
  std::vector<std::vector<std::pair<size_t, HFileSize>>> files(regions_.size());
  parallel_for(regions_.size(), threads_, [&](size_t region) {
    std::vector<std::optional<HFileSizer>> sizers(families);
    parts[region] =
        compact(regions_.start(region), regions_.end(region), [&](size_t family, const Cell& cell) {
          if (!sizers[family]) sizers[family].emplace(hfile_options(table_.families[family]));
          sizers[family]->add(cell);
        });
    for (size_t family = 0; family < families; ++family) {
      if (sizers[family])
        parts[region].bytes += files[region].emplace_back(family, sizers[family]->finish()).second.bytes;
    }
  });

  Stored stored{.families = std::vector<Stored::Family>(families)};
  std::vector<std::vector<RowRange>> blocks(families);
  for (size_t region = 0; region < regions_.size(); ++region) {
    for (const auto& [family, file] : files[region])
      add_file(region, file, stored.families[family], blocks[family]);
  }
  for (size_t family = 0; compares_codecs && family < families; ++family) {
    Stored::Family& whole = stored.families[family];
    if (whole.files > 0) whole.codec_sizes = compare_codecs(family, blocks[family], whole);
  }
  for (const Stored& part : parts) {
    stored.regions.push_back({part.rows, part.bytes});
    stored.rows += part.rows;
    stored.cells += part.cells;
    stored.bytes += part.bytes;
    stored.overwritten += part.overwritten;
    stored.lost += part.lost;
    if (stored.hidden.puts == 0) stored.hidden.example = part.hidden.example;
    stored.hidden.puts += part.hidden.puts;
    for (const Stored::Collision& c : part.collisions)
      keep_largest(stored.collisions, &Stored::Collision::records, c.records, [&] { return c; });
    for (const Stored::Row& row : part.largest_rows)
      keep_largest(stored.largest_rows, &Stored::Row::bytes, row.bytes, [&] { return row; });
  }
  return stored;
}

}  // namespace hbplan
