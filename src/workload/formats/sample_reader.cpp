#include "workload/formats/sample_reader.h"

#include <algorithm>
#include <array>

#include "base/expect.h"
#include "workload/formats/text_source.h"

namespace hbplan {

SampleFormat key_list_format();
SampleFormat json_lines_format();
SampleFormat delimited_format();

namespace {

// The first that recognises a file reads it. Delimited text takes whatever is left.
constexpr std::array kFormats{key_list_format, json_lines_format, delimited_format};

// At least one whole line, if the file is text.
OpenedFile read_head(const SampleFile& file) {
  OpenedFile opened{&file, "", ByteStream::open(file.path, file.name)};
  std::string& head = opened.head;
  do {
    const size_t size = head.size();
    head.resize(std::max(kChunkBytes, 2 * size));
    const size_t got = opened.rest->read(head.data() + size, head.size() - size);
    if (size + got < head.size()) opened.rest.reset();
    head.resize(size + got);
  } while (opened.rest && head.size() < kMaxRecordBytes && head.find_first_of("\r\n") == std::string::npos);
  return opened;
}

}  // namespace

SampleReader::SampleReader(const std::vector<SampleFile>& files, const Table& table, size_t slots)
    : files_(files), table_(table), slots_(slots), sources_(kFormats.size()) {}

// Null if the file is empty.
RecordSource* SampleReader::open(const SampleFile& file) {
  OpenedFile opened = read_head(file);
  if (!opened.rest && (trim(opened.head).empty() || trim(opened.head) == kByteOrderMark)) return nullptr;
  const auto* const format =
      std::ranges::find_if(kFormats, [&](auto each) { return each().recognises(opened.head, table_); });
  expect(format != kFormats.end());
  std::unique_ptr<RecordSource>& source = sources_[format - kFormats.begin()];
  if (!source) source = (*format)().make_source(table_, slots_);
  source->open(std::move(opened));
  return source.get();
}

RecordSource* SampleReader::read(size_t slot) {
  expect(slot < slots_);
  while (current_ == nullptr || !current_->read(slot)) {
    if (next_file_ == files_.size()) return nullptr;
    current_ = open(files_[next_file_++]);
  }
  return current_;
}

}  // namespace hbplan
