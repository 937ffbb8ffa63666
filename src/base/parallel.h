// Running work on several threads.
#pragma once

#include <cstddef>
#include <functional>

namespace hbplan {

// The cores that this process may use.
size_t available_threads();

// Calls `work` once for each index below `count`, on up to `threads` threads, the caller's among them.
// After an exception no new index starts, and that of the lowest index is thrown again.
void parallel_for(size_t count, size_t threads, const std::function<void(size_t)>& work);

}  // namespace hbplan
