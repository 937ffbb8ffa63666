// Parallel work on a stream whose results must be taken in order.
#pragma once

#include <cstddef>
#include <functional>

namespace hbplan {

// Each stage gets the slot that holds the item. An exception from any stage counts at its item's place
// in the stream, so the same one is thrown whatever the threads do.
struct Pipeline {
  std::function<bool(size_t slot)> read;  // One at a time. False at the end of the stream.
  std::function<void(size_t slot)> work;  // Several at once.
  std::function<bool(size_t slot)> fold;  // One at a time, in the order read. False to stop.

  void run(size_t threads, size_t slots) const;
};

}  // namespace hbplan
