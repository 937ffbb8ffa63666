#include "workload/formats/chunk_reader.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "workload/formats/field_splitter.h"

namespace hbplan {
namespace {

// A chunk and the columns made from it fit a core's own cache.
constexpr size_t kChunkBytes = size_t{96} << 10;

namespace fs = std::filesystem;

// A folder may have two names, as with `latest -> day=2026-03-01`, or hold a link to itself.
void add_part_files(const fs::path& folder, std::set<fs::path>& visited, std::vector<SampleFile>& files) {
  if (!visited.insert(fs::canonical(folder)).second) return;
  const std::set<fs::directory_entry> entries{fs::directory_iterator(folder), fs::directory_iterator()};
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    if (name.starts_with('_') || name.starts_with('.') || name.ends_with(".crc")) continue;
    if (entry.is_directory()) {
      add_part_files(entry, visited, files);
    } else {
      files.push_back({entry.path(), entry.path()});
    }
  }
}

}  // namespace

std::vector<SampleFile> list_sample_files(const std::string& path) {
  std::error_code unreadable;
  if (path == "-" || !fs::is_directory(path, unreadable)) return {{path, path == "-" ? "<stdin>" : path}};
  std::vector<SampleFile> files;
  std::set<fs::path> visited;
  add_part_files(path, visited, files);
  std::sort(files.begin(), files.end(),
            [](const SampleFile& a, const SampleFile& b) { return a.path < b.path; });
  return files;
}

size_t count_line_ends(std::string_view text) {
  size_t count = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"))) ++count;
  }
  return count;
}

size_t ChunkReader::fill(Chunk& chunk, size_t size, size_t wanted) {
  if (chunk.buffer.size() < wanted + kReadAhead) chunk.buffer.resize(wanted + kReadAhead);
  size += stream_->read(chunk.buffer.data() + size, wanted - size);
  if (size < wanted) stream_.reset();
  return size;
}

// Chunks that are being parsed keep the layout that they have.
void ChunkReader::correct_quoting(std::string_view text) {
  if (!quoting_) return;
  const Dialect dialect = quoting_->correct(layout_->dialect, text, !stream_);
  if (dialect == layout_->dialect) return;
  const auto corrected = std::make_shared<SampleLayout>(*layout_);
  corrected->dialect = dialect;
  layout_ = corrected;
}

bool ChunkReader::read(Chunk& chunk) {
  chunk.first_line.reset();
  size_t size = rest_.size(), start = 0;
  if (stream_) {
    if (chunk.buffer.size() < size) chunk.buffer.resize(size);
    rest_.copy(chunk.buffer.data(), size);
    size = fill(chunk, size, std::max(kChunkBytes, 2 * size));
  }
  const auto text = [&] { return std::string_view(chunk.buffer.data() + start, size - start); };
  while (!stream_ && size == 0) {
    if (next_file_ == files_.size()) return false;
    const SampleFile& file = files_[next_file_++];
    stream_ = ByteStream::open(file.path, file.name);
    size = fill(chunk, 0, kChunkBytes);
    while (stream_ && size < kMaxRecordBytes && text().find_first_of("\r\n") == std::string_view::npos)
      size = fill(chunk, size, 2 * size);
    if (!stream_ && (trim(text()).empty() || trim(text()) == kByteOrderMark)) size = 0;
    if (size == 0) continue;
    layout_ = std::make_shared<SampleLayout>(find_layout(text(), file.name, table_, layout_.get()));
    chunk.first_line = 1 + count_line_ends(text().substr(0, layout_->first_row));
    start = layout_->first_row;
    quoting_.reset();
    if (!layout_->names.empty())
      quoting_.emplace(layout_->names.size(), layout_->header.find('"') != std::string::npos);
  }

  size_t length = 0;
  chunk.is_overlong = false;
  correct_quoting(text());
  while (stream_) {
    length = layout_->is_json || layout_->is_key_list ? text().rfind('\n') + 1
                                                      : whole_rows_length(text(), layout_->dialect);
    if (length > 0) break;
    chunk.is_overlong = size - start > kMaxRecordBytes;
    if (chunk.is_overlong) break;
    size = fill(chunk, size, std::min(2 * size, start + kMaxRecordBytes + 1));
    correct_quoting(text());
  }
  chunk.text = stream_ ? text().substr(0, chunk.is_overlong ? 200 : length) : text();
  rest_ = text().substr(chunk.text.size());
  chunk.layout = layout_;
  chunk.file = &files_[next_file_ - 1];
  return true;
}

}  // namespace hbplan
