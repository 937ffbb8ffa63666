// Cuts a sample's files into chunks of whole rows, which threads can parse on their own.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "workload/formats/byte_stream.h"
#include "workload/formats/sample_layout.h"

namespace hbplan {

inline constexpr size_t kMaxRecordBytes = size_t{16} << 20;

struct SampleFile {
  std::string path;
  std::string name;  // For messages.
};

// The file itself, or the part files below a folder in the order of their names. Spark's and Hive's own
// files, whose names start with `_` or `.`, are left out. Links are followed, to each folder once.
std::vector<SampleFile> list_sample_files(const std::string& path);

struct Chunk {
  std::string_view text;  // In `buffer`, with kReadAhead bytes after it.
  std::shared_ptr<const SampleLayout> layout;
  const SampleFile* file = nullptr;
  std::optional<size_t> first_line;  // For the first chunk of a file; later lines have to be counted.
  bool is_overlong = false;          // `text` is only the start of a record past kMaxRecordBytes.
  std::vector<char> buffer;
};

// The cuts depend only on the bytes, never on threads or on how a pipe delivers them.
class ChunkReader {
 public:
  ChunkReader(const std::vector<SampleFile>& files, const Table& table) : files_(files), table_(table) {}

  // False after the last. Throws Error.
  bool read(Chunk& chunk);

 private:
  size_t fill(Chunk& chunk, size_t size, size_t wanted);
  void correct_quoting(std::string_view text);

  const std::vector<SampleFile>& files_;
  const Table& table_;
  size_t next_file_ = 0;
  std::unique_ptr<ByteStream> stream_;  // Null between files.
  std::shared_ptr<const SampleLayout> layout_;
  std::optional<QuotingDetector> quoting_;  // Of a file of named columns.
  std::string rest_;                        // The part of a row that the last chunk ended in.
};

// LF, CRLF and CR count once each.
size_t count_line_ends(std::string_view text);

}  // namespace hbplan
