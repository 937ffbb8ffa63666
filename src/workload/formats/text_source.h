// What the formats with one record a line share: a file is cut into chunks of whole rows, which threads can
// parse on their own, and a record is found again by its line.
#pragma once

#include <memory>
#include <optional>

#include "workload/formats/record_source.h"
#include "workload/formats/sample_layout.h"

namespace hbplan {

inline constexpr size_t kMaxRecordBytes = size_t{16} << 20;
// A chunk and the columns made from it fit a core's own cache.
inline constexpr size_t kChunkBytes = size_t{96} << 10;

struct Chunk {
  std::string_view text;  // With kReadAhead bytes after it.
  std::shared_ptr<const SampleLayout> layout;
};

// Keeps its buffers between chunks, so each slot has its own.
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

  // The first record of the last chunk that is a header with the columns in another order.
  [[nodiscard]] virtual std::optional<size_t> other_header() const { return std::nullopt; }

  // BlockFacts::has_fields, of the last chunk.
  [[nodiscard]] virtual std::vector<bool> fields_seen() const { return {}; }
};

class TextSource : public RecordSource {
 public:
  explicit TextSource(size_t slots) : blocks_(slots) {}

  void open(OpenedFile file) final;
  bool read(size_t slot) final;
  void parse(size_t slot, Records& records, BadValues& bad) final;
  BlockFacts finish(size_t slot) final;
  [[nodiscard]] Span locate(size_t slot, size_t record, std::optional<FieldId> field) const final;

 protected:
  // `previous` is that of the file before, if there was one.
  virtual SampleLayout find_layout(std::string_view head, const std::string& name,
                                   const SampleLayout* previous) = 0;
  // How much of `text` is whole rows; with `is_last` it ends the file, and the answer is not used. The layout
  // may be replaced by a corrected one; chunks that were cut earlier keep theirs.
  virtual size_t cut(std::string_view text, bool is_last, std::shared_ptr<const SampleLayout>& layout);
  [[nodiscard]] virtual std::unique_ptr<ChunkParser> make_parser() const = 0;

  [[nodiscard]] const Chunk& chunk_in(size_t slot) const { return blocks_[slot].chunk; }

 private:
  struct Block {
    Chunk chunk;
    std::vector<char> buffer;
    const SampleFile* file = nullptr;
    bool starts_file = false;
    bool is_overlong = false;  // The chunk is only the start of a record past kMaxRecordBytes.
    size_t first_line = 0;     // Known from the start for a file's first block, and otherwise once finished.
    size_t lines = 0;
    std::vector<uint32_t> offsets;
    std::unique_ptr<ChunkParser> parser;
  };

  size_t fill(Block& block, size_t size, size_t wanted);

  std::vector<Block> blocks_;
  const SampleFile* file_ = nullptr;
  std::unique_ptr<ByteStream> stream_;  // Null once the file has been read to its end.
  std::shared_ptr<const SampleLayout> layout_;
  bool is_at_start_ = false;
  std::string carried_;  // The file's head, or the part of a row that the last chunk ended in.
  size_t next_line_ = 1;
};

// LF, CRLF and CR count once each.
size_t count_line_ends(std::string_view text);

// The offset after any byte order mark.
inline size_t text_start(std::string_view head) { return head.size() - without_byte_order_mark(head).size(); }

}  // namespace hbplan
