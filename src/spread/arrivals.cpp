#include "spread/arrivals.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/units.h"
#include "plan/server_skew.h"
#include "workload/kept_records.h"

namespace hbplan {
namespace {

constexpr size_t kWholeSample = 200'000;
// Once a sample is known not to fit, fewer serve as well and are quicker to keep up.
constexpr size_t kPartOfSample = 80'000, kForEachServer = 400, kMostKept = 1'000'000;
constexpr size_t kMostBytes = 64 * kMiB;
constexpr size_t kMostDepths = 4;

}  // namespace

Arrivals::Arrivals(const Table& table, uint64_t seed)
    : table_(table),
      seed_(mix_bits(seed)),
      capacity_(std::clamp(kForEachServer * server_count(table), kPartOfSample, kMostKept)) {
  for (FieldId id = 0; id < table.fields.size(); ++id) {
    if (table.row_key.reads(id) || table.workload.time == id) fields_.push_back(id);
  }
  records_.clear(table.fields.size());
}

void Arrivals::add(const Batch& batch, std::span<const uint32_t> regions) {
  const std::optional<FieldId> time = table_.workload.time;
  const uint64_t first = seed_ + writes_;
  for (size_t i = 0; i < regions.size(); ++i) {
    const uint64_t lot = mix_bits(first + i);
    if (lot > highest_lot_) continue;
    const int64_t arrival = time ? batch.records.columns[*time].number[i] : writes_ + static_cast<int64_t>(i);
    keep(batch.records, i, batch.keys[i], {arrival, regions[i]}, lot);
    const size_t room = highest_lot_ == UINT64_MAX ? std::max(kWholeSample, capacity_) : capacity_;
    if (keys_.size() > room || bytes_ > kMostBytes) thin_out();
  }
  writes_ += std::ssize(regions);
}

void Arrivals::keep(const Records& from, size_t record, ByteView key, Request request, uint64_t lot) {
  bytes_ += key.size() + copy_record(from, record, fields_, records_);
  keys_.push_back(records_.arena.copy(key));
  lots_.push_back(lot);
  traffic_.requests.push_back(request);
}

void Arrivals::thin_out() {
  const size_t factor = keys_.size() > 2 * capacity_ ? 4 : 2;
  highest_lot_ /= factor;
  const Records records = std::exchange(records_, {});
  const std::vector<ByteView> keys = std::exchange(keys_, {});
  const std::vector<uint64_t> lots = std::exchange(lots_, {});
  const std::vector<Request> requests = std::exchange(traffic_.requests, {});
  records_.clear(table_.fields.size());
  bytes_ = 0;
  for (size_t i = 0; i < lots.size(); ++i) {
    if (lots[i] <= highest_lot_) keep(records, i, keys[i], requests[i], lots[i]);
  }
}

// The clock is left out of the values, so that one user's session stays one value however long it lasts.
void Arrivals::choose_depths(std::span<const Motion> fields) {
  const std::vector<KeyPart>& parts = table_.row_key.parts;
  std::vector<FieldId> so_far;
  for (size_t part = 0; part < parts.size() && depths_.size() < kMostDepths; ++part) {
    const size_t before = so_far.size();
    // Nothing behind an exact time or a counter divides a value's writes.
    if (!depths_.empty() && motions_[part].moves_on && motions_[part].period_ms == 0) break;
    for (const FieldId id : parts[part].inputs()) {
      const bool is_plain_time = parts[part].value() != nullptr && table_.fields[id].type == FieldType::time;
      if (!is_plain_time && fields[id].period_ms == 0 && std::ranges::count(so_far, id) == 0)
        so_far.push_back(id);
    }
    if (so_far.size() > before) depths_.push_back({so_far, part});
  }
}

void Arrivals::finish() {
  std::vector<Request>& requests = traffic_.requests;
  order_.resize(requests.size());
  std::iota(order_.begin(), order_.end(), 0);
  if (!std::ranges::is_sorted(requests, {}, &Request::time)) {
    std::ranges::stable_sort(order_, {}, [&](uint32_t record) { return requests[record].time; });
    const std::vector<Request> unsorted = requests;
    for (size_t i = 0; i < order_.size(); ++i) requests[i] = unsorted[order_[i]];
  }
  if (requests.empty()) return;
  // One instant for all says no more than the file's order does.
  traffic_.has_time = table_.workload.time && requests.front().time != requests.back().time;
  traffic_.stands_for = static_cast<double>(writes_) / static_cast<double>(requests.size());

  const std::vector<Motion> fields = motions_of(table_, records_, order_);
  for (const KeyPart& part : table_.row_key.parts) motions_.push_back(motion_of(part, fields));
  choose_depths(fields);
  KeyValues values{depths_.size(), [&](size_t depth, size_t request) {
                     return fingerprint(records_, order_[request], depths_[depth].fields);
                   }};
  if (!depths_.empty() && depths_[0].fields.size() == 1)
    values.declared = static_cast<double>(table_.fields[depths_[0].fields[0]].distinct.value_or(0));
  find_draws(traffic_, values);
}

}  // namespace hbplan
