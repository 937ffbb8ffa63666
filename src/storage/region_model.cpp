#include "storage/region_model.h"

#include <algorithm>
#include "base/expect.h"

namespace hbplan {
namespace {

using Kind = RetentionPass::Kind;

// A server looks for old edits every 10 s, and then waits up to 300 s.
constexpr double kMeanAgeFlushDelayMs = 155 * kSecondMs;

}  // namespace

RegionModel::RegionModel(LifeContext& context, std::string start, size_t server)
    : context_(&context),
      summary_{.start = std::move(start), .server = server},
      stores_(context.families.size()),
      size_draw_(context.random.unit()) {
  for (Store& store : stores_) store.major_draw = context.random.unit();
}

double RegionModel::Store::bytes() const {
  double total = 0;
  for (const ModelFile& file : files) total += file.bytes;
  return total;
}

double RegionModel::heap() const {
  double total = 0;
  for (const Store& store : stores_) total += store.heap;
  return total;
}

double RegionModel::oldest_edit() const {
  return std::ranges::min_element(stores_, {}, &Store::oldest_edit)->oldest_edit;
}

double RegionModel::age_limit(const ServerLimits& limits) const {
  const auto age = static_cast<double>(context_->table.flush.max_age_ms);
  return age > 0 ? std::min(limits.age_ms, age + kMeanAgeFlushDelayMs) : limits.age_ms;
}

bool RegionModel::pour(size_t write, double& copies, double& clock, double spacing,
                       const ServerLimits& limits) {
  if (flush_if_old(clock + spacing, limits)) return true;
  double heap_each = 0;
  for (const FamilyWrites& family : context_->families) {
    if (const auto* entry = family.entry_of(write)) heap_each += entry->heap;
  }
  const double flush_size = context_->table.flush.size;
  const double heap_limit = std::min(flush_size, limits.heap);
  const double due = std::min(oldest_edit(), clock + spacing) + age_limit(limits);
  const double until_full = std::floor((heap_limit - heap()) / heap_each) + 1;
  const double until_old = spacing > 0 ? std::floor((due - clock) / spacing) : copies;
  const double taken = std::min(copies, std::max(1.0, std::min(until_full, until_old)));

  for (size_t family = 0; family < stores_.size(); ++family) {
    const auto* entry = context_->families[family].entry_of(write);
    if (entry == nullptr) continue;
    Store& store = stores_[family];
    const Piece piece = context_->families[family].piece_of(*entry, taken);
    if (!store.memstore.empty() && store.memstore.back().entry == piece.entry) {
      store.memstore.back().copies += taken;
    } else {
      store.memstore.push_back(piece);
    }
    store.heap += taken * entry->heap;
    store.oldest_edit = std::min(store.oldest_edit, clock + spacing);
  }
  was_written_ = true;
  copies -= taken;
  clock += taken * spacing;
  if (heap() <= heap_limit) return false;
  FlushCounts& flushes = context_->life.flushes;
  ++(heap_limit < flush_size ? flushes.memory : flushes.size);
  flush(clock, clock - age_limit(limits));
  return true;
}

std::optional<double> RegionModel::flush_if_old(double now, const ServerLimits& limits) {
  const double oldest = oldest_edit();
  const double due = oldest + age_limit(limits);
  if (now <= due) return std::nullopt;
  ++context_->life.flushes.age;
  flush(due, oldest + kMeanAgeFlushDelayMs);
  return due;
}

// Flushes the families that are large or old, or all of them if none is.
void RegionModel::flush(double now, double edits_due_before) {
  const FlushPolicy& policy = context_->table.flush;
  const double large =
      policy.family_size.value_or(std::max(policy.size / static_cast<double>(stores_.size()), 16.0 * kMiB));
  const auto chosen = [&](const Store& store) {
    return store.heap > large || store.oldest_edit <= edits_due_before;
  };
  const bool all = std::ranges::none_of(stores_, chosen);
  for (size_t family = 0; family < stores_.size(); ++family) {
    if (all || chosen(stores_[family])) flush_store(family, static_cast<int64_t>(now));
  }
}

void RegionModel::flush_store(size_t family, int64_t now) {
  Store& store = stores_[family];
  if (store.memstore.empty()) return;
  std::ranges::sort(store.memstore, {}, &Piece::entry);
  store.files.push_back(
      context_->families[family].write_file(std::move(store.memstore), Kind::some_files, now));
  store.memstore = {};
  store.heap = 0;
  store.oldest_edit = INFINITY;
  context_->life.flush_bytes += store.files.back().bytes;
  context_->life.most_files = std::max(context_->life.most_files, store.files.size());
}

bool RegionModel::major_is_due(size_t family, int64_t now) const {
  const CompactionPolicy& policy = context_->table.families[family].compaction;
  const Store& store = stores_[family];
  if (policy.major_period_ms == 0 || store.files.empty() || store.files.size() >= policy.max_files)
    return false;
  const double period =
      static_cast<double>(policy.major_period_ms) * (1 + policy.major_jitter * (2 * store.major_draw - 1));
  const int64_t written = std::ranges::min_element(store.files, {}, &ModelFile::written_at)->written_at;
  if (static_cast<double>(now - written) <= period) return false;
  const int64_t ttl = context_->families[family].model().retention.ttl_ms;
  return store.files.size() > 1 || (ttl > 0 && store.files.front().oldest < now - ttl);
}

// The newest file stays, because it holds the store's last sequence id.
void RegionModel::drop_expired_files(size_t family, int64_t now) {
  const RetentionRules& rules = context_->families[family].model().retention;
  std::vector<ModelFile>& files = stores_[family].files;
  if (rules.ttl_ms == 0 || rules.min_versions > 0 || files.empty()) return;
  const auto expired = [&](const ModelFile& file) { return file.newest < now - rules.ttl_ms; };
  files.erase(std::remove_if(files.begin(), files.end() - 1, expired), files.end() - 1);
}

void RegionModel::rewrite(size_t family, FileWindow window, int64_t now) {
  Store& store = stores_[family];
  const bool all = window.count == store.files.size();
  const auto first = store.files.begin() + static_cast<ptrdiff_t>(window.first);
  *first =
      context_->families[family].merge({first, window.count}, all ? Kind::all_files : Kind::some_files, now);
  ++context_->life.compactions;
  context_->life.compaction_bytes += first->bytes;
  store.files.erase(first + 1, first + static_cast<ptrdiff_t>(window.count));
  if (all) store.major_draw = context_->random.unit();
}

bool RegionModel::compact(int64_t now) {
  bool any = false;
  for (size_t family = 0; family < stores_.size(); ++family) {
    const CompactionPolicy& policy = context_->table.families[family].compaction;
    const std::vector<ModelFile>& files = stores_[family].files;
    if (!policy.enabled || (files.size() < policy.min_files && !major_is_due(family, now))) continue;
    drop_expired_files(family, now);
    do {
      sizes_.clear();
      for (const ModelFile& file : files) sizes_.push_back(file.bytes);
      const FileWindow window =
          major_is_due(family, now) ? FileWindow{0, files.size()} : select_files(sizes_, policy);
      if (window.count == 0) break;
      rewrite(family, window, now);
      any = true;
    } while (files.size() >= std::max(policy.blocking_files, policy.min_files));
  }
  return any;
}

std::string_view RegionModel::split_point(size_t regions_on_server) {
  const SplitPolicy& policy = context_->table.split;
  double size = 0;
  for (const Store& store : stores_) {
    size = policy.sums_families ? size + store.bytes() : std::max(size, store.bytes());
  }
  summary_.obstacle = SplitObstacle::none;
  if (size <= policy.threshold(regions_on_server, size_draw_)) return "";

  std::string_view point;
  double largest = 0;
  for (size_t family = 0; family < stores_.size(); ++family) {
    const Store& store = stores_[family];
    if (store.bytes() <= largest) continue;
    const FamilyWrites::Middle middle =
        context_->families[family].middle_of(*std::ranges::max_element(store.files, {}, &ModelFile::bytes));
    if (middle.row.empty() && middle.is_one_row) summary_.obstacle = SplitObstacle::one_row;
    if (middle.row.empty()) continue;
    point = middle.row;
    largest = store.bytes();
  }
  if (point.empty()) return "";
  const bool is_inside = policy.restrict(point) > start();
  summary_.obstacle = is_inside ? SplitObstacle::none : SplitObstacle::prefix;
  return is_inside ? policy.restrict(point) : "";
}

RegionModel RegionModel::split(std::string_view point, int64_t now) {
  expect(!point.empty());
  ++context_->life.flushes.split;
  RegionModel upper(*context_, std::string(point), server());
  upper.was_written_ = true;
  size_draw_ = context_->random.unit();
  for (size_t family = 0; family < stores_.size(); ++family) {
    flush_store(family, now);
    bool has_references = false;
    for (ModelFile& file : stores_[family].files) {
      ModelFile half = context_->families[family].cut(file, point);
      has_references = has_references || (!half.pieces.empty() && !file.pieces.empty());
      upper.stores_[family].files.push_back(std::move(half));
    }
    for (RegionModel* daughter : {this, &upper}) {
      std::vector<ModelFile>& files = daughter->stores_[family].files;
      std::erase_if(files, [](const ModelFile& file) { return file.pieces.empty(); });
      if (has_references) daughter->rewrite(family, {0, files.size()}, now);
    }
  }
  return upper;
}

LifeRegion RegionModel::summary() const {
  LifeRegion region = summary_;
  for (const Store& store : stores_) {
    region.bytes += store.bytes();
    region.files += store.files.size();
  }
  return region;
}

LifeRegion RegionModel::close(int64_t now) {
  LifeRegion region = summary();
  bool visible = false;
  for (size_t family = 0; family < stores_.size(); ++family) {
    Store& store = stores_[family];
    FamilyWrites& writes = context_->families[family];
    std::ranges::sort(store.memstore, {}, &Piece::entry);
    store.files.push_back({.pieces = std::move(store.memstore)});
    const ModelFile live = writes.merge(store.files, Kind::all_files, now);
    if (live.pieces.empty()) continue;
    region.live_bytes += live.bytes;
    visible = visible || !writes.merge({&live, 1}, Kind::read, now).pieces.empty();
  }
  region.emptied = was_written_ && !visible;
  return region;
}

}  // namespace hbplan
