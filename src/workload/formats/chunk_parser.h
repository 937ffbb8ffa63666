// Turns a chunk of delimited text or JSON Lines into columns of text.
#pragma once

#include <memory>

#include "key/records.h"
#include "workload/formats/chunk_reader.h"

namespace hbplan {

// Keeps its buffers between chunks, so each thread needs its own.
class ChunkParser {
 public:
  virtual ~ChunkParser() = default;

  // Fills `records`, and `offsets` with where each starts in the chunk. A row that cannot be split is a
  // record too, named in `bad`; blank rows and repeated headers are left out. Returns the line ends passed.
  virtual size_t parse(const Chunk& chunk, Records& records, std::vector<uint32_t>& offsets,
                       BadValues& bad) = 0;

  // The place of a field's value in the text of one record, as an offset and a length, for a message.
  [[nodiscard]] virtual std::pair<size_t, size_t> locate(std::string_view record, const SampleLayout& layout,
                                                         FieldId field) const = 0;

  // Whether a record of the last chunk had the field, other than as null. Only JSON can leave one out.
  [[nodiscard]] virtual bool has_seen(FieldId /*field*/) const { return true; }
};

std::unique_ptr<ChunkParser> make_delimited_parser();
std::unique_ptr<ChunkParser> make_json_parser(const Fields& fields);

// Adds to `bad` each value that is not UTF-8.
void check_encoding(std::string_view chunk, const Fields& fields, const Records& records, BadValues& bad);

}  // namespace hbplan
