// Writes or reads in order of arrival, grouped into draws: what would count as one piece of evidence.
//
// The 30 clicks of a session, or the 200 lines of an invoice, land in one region together. They are one
// draw, and say no more about that region than one record does. Another day would bring other sessions. A
// value that keeps coming, or that comes in a long burst, is another matter: each of its records counts.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace hbplan {

struct Request {
  int64_t time;  // Or, with no clock, its number.
  uint32_t region;
  uint32_t draw = 0;
  float weight = 1;
};

enum class Presence : uint8_t {
  passing,  // The value comes for a short visit.
  lasting,  // It is there throughout.
  burst,    // It is there for too long, or too heavily, to be one session.
};

struct Draw {
  Presence presence = Presence::passing;
  uint8_t depth = 0;  // Which of the key's values it is.
  // One record of a lasting value that the splits divide. It is weighed with the values that they leave
  // whole, because between them they fill the regions.
  bool is_piece = false;
  uint32_t value = 0;   // The place of the value's first request.
  uint32_t extent = 0;  // Of a burst: the requests from its first to its last, other values' too.
};

struct Traffic {
  std::vector<Request> requests;
  std::vector<Draw> draws;
  bool has_time = false;
  double stands_for = 1;            // The sample's records for each request here.
  bool has_doubtful_burst = false;  // Some visit may be a burst, or only a very long session.

  [[nodiscard]] size_t size() const { return requests.size(); }
  [[nodiscard]] const Draw& draw_of(const Request& request) const { return draws[request.draw]; }
};

// The values that requests are grouped by. Those at depth 0 start the key, such as the tenant. Where the
// splits cut through such a value, its requests are grouped again at the next depth, such as by user.
struct KeyValues {
  size_t depths = 0;
  std::function<uint64_t(size_t depth, size_t request)> fingerprint;
  // How many values the spec says there are at depth 0; 0 if it does not.
  double declared = 0;
};

// Sets `draws`, and each request's `draw`.
void find_draws(Traffic& traffic, const KeyValues& values);

}  // namespace hbplan
