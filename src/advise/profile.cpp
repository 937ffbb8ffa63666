#include "advise/profile.h"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "base/random.h"
#include "key/key_encoder.h"

namespace hbplan {
namespace {

constexpr size_t kMostPrints = 32'000'000;
constexpr size_t kMostCounted = 4'000'000;
// A run spans a few windows of the skew, so that thinning does not blur a hotspot that moves quickly.
constexpr int64_t kRunRecords = 16384;
constexpr size_t kMostRuns = 12;
constexpr size_t kMostKeptBytes = size_t{128} << 20;
constexpr size_t kBatchRecords = 2048;

void copy_value(const Column& from, size_t record, std::string_view text, Column& to) {
  to.text.push_back(text);
  if (!from.number.empty()) to.number.push_back(from.number[record]);
  if (!from.microseconds.empty()) to.microseconds.push_back(from.microseconds[record]);
}

}  // namespace

struct Profile::Digested {
  std::vector<FieldProfile> fields;
  std::vector<std::vector<uint64_t>> prints;
  std::vector<uint32_t> value_bytes;
  int64_t keyless = 0;
};

Profile::Profile(const Table& table, Sample& sample)
    : is_generated_(sample.is_generated()), fields_(table.fields.size()), prints_(table.fields.size() + 1) {
  // A record that the spec's key cannot encode counts against that key; it must not stop the search.
  Table without_key = table;
  without_key.row_key = {};
  std::vector<Digested> slots(sample.slots());
  sample.scan(without_key, {.prepare = [&](const Batch& batch) { digest(table, batch, slots[batch.slot]); },
                            .fold =
                                [&](const Batch& batch) {
                                  add(batch, slots[batch.slot]);
                                  return true;
                                }});
  for (FieldProfile& field : fields_) field.mean_bytes /= static_cast<double>(records_);
  put_in_order(table.workload.time);
}

void Profile::digest(const Table& table, const Batch& batch, Digested& out) const {
  const size_t size = batch.records.size;
  out.fields.assign(fields_.size(), {});
  out.prints.resize(prints_.size());
  out.value_bytes.assign(size, 0);
  std::vector<bool> keyless(size);
  for (FieldId id = 0; id < fields_.size(); ++id) {
    const Column& column = batch.records.columns[id];
    const bool is_number = table.fields[id].is_number();
    const bool is_needed = table.fields[id].type != FieldType::string && table.row_key.reads(id);
    const std::vector<int64_t>& exact = column.microseconds.empty() ? column.number : column.microseconds;
    FieldProfile field;
    std::array<bool, 256> seen{};
    size_t total = 0;
    out.prints[id].resize(size);
    for (size_t i = 0; i < size; ++i) {
      const std::string_view text = column.text[i];
      field.shortest = std::min(field.shortest, text.size());
      field.longest = std::max(field.longest, text.size());
      total += text.size();
      out.value_bytes[i] += static_cast<uint32_t>(text.size());
      if (is_needed && text.empty()) keyless[i] = true;
      if (is_number && !text.empty()) {
        field.least = std::min(field.least, column.number[i]);
        field.greatest = std::max(field.greatest, column.number[i]);
        out.prints[id][i] = static_cast<uint64_t>(exact[i]);
      } else {
        for (const char byte : text) seen[static_cast<uint8_t>(byte)] = true;
        out.prints[id][i] = fingerprint(text);
      }
    }
    for (size_t byte = 0; byte < seen.size(); ++byte) field.bytes[byte] = seen[byte];
    field.mean_bytes = static_cast<double>(total);
    out.fields[id] = field;
  }
  if (!table.has_key()) return;
  BadValues bad;
  KeyEncoder encoder(table.row_key, table.fields);
  out.prints.back().clear();
  for (const ByteView key : encoder.encode(batch.records, size, bad))
    out.prints.back().push_back(fingerprint(key));
  for (const BadValue& value : bad) keyless[value.record] = true;
  out.keyless = std::count(keyless.begin(), keyless.end(), true);
}

void Profile::add(const Batch& batch, const Digested& digested) {
  for (FieldId id = 0; id < fields_.size(); ++id) {
    FieldProfile& all = fields_[id];
    const FieldProfile& more = digested.fields[id];
    all = {std::min(all.least, more.least),       std::max(all.greatest, more.greatest),
           std::min(all.shortest, more.shortest), std::max(all.longest, more.longest),
           all.mean_bytes + more.mean_bytes,      all.bytes | more.bytes};
  }
  keyless_ += digested.keyless;
  if (value_bytes_.size() < std::min(kMostCounted, kMostPrints / prints_.size())) {
    for (size_t i = 0; i < prints_.size(); ++i)
      prints_[i].insert(prints_[i].end(), digested.prints[i].begin(), digested.prints[i].end());
    value_bytes_.insert(value_bytes_.end(), digested.value_bytes.begin(), digested.value_bytes.end());
  }
  keep(batch.records);
}

void Profile::keep(const Records& records) {
  for (size_t i = 0; i < records.size; ++i, ++records_) {
    if (records_ % kRunRecords == 0 && (records_ / kRunRecords) % stride_ == 0) {
      if (runs_.size() % 2 == 0 && (runs_.size() == kMostRuns || kept_bytes_ > kMostKeptBytes)) {
        for (size_t run = 1; 2 * run < runs_.size(); ++run) runs_[run] = std::move(runs_[2 * run]);
        runs_.resize(runs_.size() / 2);
        stride_ *= 2;
        kept_bytes_ /= 2;
      }
      runs_.emplace_back().clear(fields_.size());
    }
    if ((records_ / kRunRecords) % stride_ != 0) continue;
    Records& run = runs_.back();
    for (FieldId id = 0; id < fields_.size(); ++id) {
      // A value is kept to one byte past the longest key, which is enough to show that it is too long.
      const std::string_view text = records.columns[id].text[i].substr(0, kMaxRowKeyBytes + 1);
      copy_value(records.columns[id], i, run.arena.copy(text), run.columns[id]);
      kept_bytes_ += text.size() + 2 * sizeof(std::string_view);
    }
    ++run.size;
  }
}

void Profile::put_in_order(std::optional<FieldId> time) {
  struct Place {
    int64_t arrival;
    uint32_t run, record;
  };
  std::vector<Place> places;
  for (uint32_t run = 0; run < runs_.size(); ++run) {
    for (uint32_t i = 0; i < runs_[run].size; ++i)
      places.push_back({time ? runs_[run].columns[*time].number[i] : 0, run, i});
  }
  if (!std::ranges::is_sorted(places, {}, &Place::arrival))
    std::ranges::stable_sort(places, {}, &Place::arrival);
  // At least three batches, so that even a small sample has an earlier and a later part.
  const size_t batch = std::clamp<size_t>(places.size() / 3, 1, kBatchRecords);
  for (size_t first = 0; first < places.size(); first += batch) {
    Records& records = kept_.emplace_back();
    records.clear(fields_.size());
    records.size = std::min(batch, places.size() - first);
    for (FieldId id = 0; id < fields_.size(); ++id) {
      records.columns[id].text.reserve(records.size);
      for (const Place& place : std::span(places).subspan(first, records.size)) {
        const Column& from = runs_[place.run].columns[id];
        copy_value(from, place.record, from.text[place.record], records.columns[id]);
      }
    }
  }
  for (Records& run : runs_) run.columns.clear();
}

Groups Profile::count_groups(const std::vector<size_t>& columns) const {
  const size_t size = value_bytes_.size();
  std::vector<uint64_t> prints(size, 1);
  for (const size_t column : columns) {
    for (size_t i = 0; i < size; ++i) prints[i] = mix_bits(prints[i] * 31 + prints_[column][i]);
  }
  // Open addressing. A slot holds its group's first record, counted from 1, where the sums are kept.
  constexpr size_t kAhead = 16;
  const size_t mask = std::bit_ceil(2 * size) - 1;
  std::vector<uint32_t> slots(mask + 1), records(size);
  std::vector<int64_t> bytes(size);
  Groups groups;
  for (size_t i = 0; i < size; ++i) {
    if (i + kAhead < size) __builtin_prefetch(&slots[prints[i + kAhead] & mask]);
    size_t slot = prints[i] & mask;
    while (slots[slot] != 0 && prints[slots[slot] - 1] != prints[i]) slot = (slot + 1) & mask;
    if (slots[slot] == 0) {
      slots[slot] = static_cast<uint32_t>(i + 1);
      ++groups.count;
    }
    const size_t first = slots[slot] - 1;
    groups.usual += 2.0 * records[first] + 1;
    groups.largest = std::max<int64_t>(groups.largest, ++records[first]);
    groups.largest_bytes = std::max(groups.largest_bytes, bytes[first] += value_bytes_[i]);
  }
  groups.usual /= static_cast<double>(size);
  return groups;
}

const Groups& Profile::groups(std::vector<FieldId> fields) {
  std::sort(fields.begin(), fields.end());
  fields.erase(std::unique(fields.begin(), fields.end()), fields.end());
  const auto [entry, is_new] = groups_.try_emplace(fields);
  if (is_new) entry->second = count_groups(fields);
  return entry->second;
}

Groups Profile::own_rows(const std::vector<FieldId>& more) const {
  std::vector<size_t> columns = more;
  columns.push_back(fields_.size());
  return count_groups(columns);
}

std::pair<std::string_view, double> Profile::commonest(FieldId id) const {
  std::unordered_map<std::string_view, size_t> counts;
  std::string_view best;
  size_t most = 0, total = 0;
  for (const Records& batch : kept_) {
    total += batch.size;
    for (const std::string_view value : batch.columns[id].text) {
      if (const size_t count = ++counts[value]; count > most) std::tie(best, most) = std::pair(value, count);
    }
  }
  return {best, static_cast<double>(most) / static_cast<double>(total)};
}

}  // namespace hbplan
