#include "base/pipeline.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "base/parallel.h"

namespace hbplan {
namespace {

// Every thread takes an item through `read` and `work`. Whichever finishes the oldest item folds all
// that are ready, so no thread waits for its turn.
class Run {
 public:
  Run(const Pipeline& stages, size_t slots) : stages_(stages), free_(slots), done_(slots), failures_(slots) {
    std::iota(free_.begin(), free_.end(), 0);
  }

  void serve() {
    std::optional<size_t> last_slot;
    while (const std::optional<size_t> slot = take_slot(last_slot)) {
      last_slot = slot;
      size_t item = 0;
      {
        const std::scoped_lock lock(reading_);
        const bool has_item = !read_all_ && (attempt(*slot, stages_.read) || failures_[*slot]);
        read_all_ = !has_item || failures_[*slot];
        if (!has_item) return release(*slot);
        item = items_read_++;
      }
      if (!failures_[*slot]) attempt(*slot, [&](size_t s) { return stages_.work(s), true; });
      finish(item, *slot);
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  template <typename Stage>
  bool attempt(size_t slot, const Stage& stage) {
    try {
      return stage(slot);
    } catch (...) {
      failures_[slot] = std::current_exception();
      return false;
    }
  }

  // The slot that this thread had last is still in its cache.
  std::optional<size_t> take_slot(std::optional<size_t> preferred) {
    std::unique_lock lock(mutex_);
    slot_freed_.wait(lock, [&] { return stopped_ || !free_.empty(); });
    if (stopped_) return std::nullopt;
    const auto found = std::find(free_.begin(), free_.end() - 1, preferred);
    const size_t slot = *found;
    free_.erase(found);
    return slot;
  }

  void release(size_t slot) {
    const std::scoped_lock lock(mutex_);
    free_.push_back(slot);
    slot_freed_.notify_one();
  }

  void finish(size_t item, size_t slot) {
    std::unique_lock lock(mutex_);
    done_[item % done_.size()] = slot;
    if (folding_) return;
    folding_ = true;
    while (!stopped_ && done_[items_folded_ % done_.size()]) {
      const size_t next = *std::exchange(done_[items_folded_++ % done_.size()], std::nullopt);
      lock.unlock();
      const bool goes_on = !failures_[next] && attempt(next, stages_.fold);
      lock.lock();
      failure_ = failures_[next];
      stopped_ = !goes_on;
      free_.push_back(next);
      slot_freed_.notify_all();
    }
    folding_ = false;
  }

  const Pipeline& stages_;
  std::mutex reading_;  // Guards the next two.
  bool read_all_ = false;
  size_t items_read_ = 0;
  std::mutex mutex_;  // Guards the rest, but for a slot's failure, which belongs to whoever holds the slot.
  std::condition_variable slot_freed_;
  std::vector<size_t> free_;
  std::vector<std::optional<size_t>> done_;  // The slot of each finished item, by its number.
  std::vector<std::exception_ptr> failures_;
  std::exception_ptr failure_;
  size_t items_folded_ = 0;
  bool folding_ = false;
  bool stopped_ = false;
};

}  // namespace

void Pipeline::run(size_t threads, size_t slots) const {
  Run run(*this, slots);
  parallel_for(threads, threads, [&](size_t /*thread*/) { run.serve(); });
  run.rethrow();
}

}  // namespace hbplan
