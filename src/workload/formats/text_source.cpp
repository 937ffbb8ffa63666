#include "workload/formats/text_source.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/expect.h"
#include "base/units.h"

namespace hbplan {
namespace {

void refuse_other_formats(std::string_view head, const std::string& name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kSignatures{
      {{"PAR1\x15", "Parquet"},
       {"ORC\n", "ORC"},
       {"Obj\x01", "Avro"},
       {"SEQ\x06", "a SequenceFile"},
       {"PK\x03\x04", "a zip archive or a spreadsheet"},
       {"BZh91AY", "bzip2"},
       {"\xFD"
        "7zXZ",
        "xz"},
       {"\xFF\xFE", "UTF-16"},
       {"\xFE\xFF", "UTF-16"}}};
  const std::string help = "save it as CSV, TSV or JSON Lines in UTF-8: plain, gzip or zstd";
  for (const auto& [signature, format] : kSignatures) {
    if (head.starts_with(signature))
      throw Error(fmt::format("{} is {}, which cannot be read", name, format), help);
  }
  if (head.substr(0, 64).find('\0') != std::string_view::npos)
    throw Error(fmt::format("{} is not UTF-8 text", name), help);
  const std::string_view start = trim(head);
  if (start.starts_with('[') && trim(start.substr(1)).starts_with('{')) {
    throw Error(fmt::format("{} is one JSON array, not JSON Lines", name),
                "write one object a line, as `jq -c '.[]'` does");
  }
}

}  // namespace

size_t count_line_ends(std::string_view text) {
  size_t count = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"))) ++count;
  }
  return count;
}

void TextSource::open(OpenedFile file) {
  refuse_other_formats(file.head, file.file->name);
  layout_ = std::make_shared<SampleLayout>(find_layout(file.head, file.file->name, layout_.get()));
  file_ = file.file;
  stream_ = std::move(file.rest);
  carried_ = std::move(file.head);
  is_at_start_ = true;
}

size_t TextSource::cut(std::string_view text, bool /*is_last*/,
                       std::shared_ptr<const SampleLayout>& /*layout*/) {
  return text.rfind('\n') + 1;
}

size_t TextSource::fill(Block& block, size_t size, size_t wanted) {
  if (block.buffer.size() < wanted + kReadAhead) block.buffer.resize(wanted + kReadAhead);
  size += stream_->read(block.buffer.data() + size, wanted - size);
  if (size < wanted) stream_.reset();
  return size;
}

bool TextSource::read(size_t slot) {
  Block& block = blocks_[slot];
  size_t size = carried_.size();
  if (block.buffer.size() < size + kReadAhead) block.buffer.resize(size + kReadAhead);
  carried_.copy(block.buffer.data(), size);
  block.starts_file = std::exchange(is_at_start_, false);
  const size_t start = block.starts_file ? layout_->first_row : 0;
  block.first_line = 1 + count_line_ends(std::string_view(carried_).substr(0, start));
  if (!block.starts_file && stream_) size = fill(block, size, std::max(kChunkBytes, 2 * size));
  if (size == 0) return false;

  const auto text = [&] { return std::string_view(block.buffer.data() + start, size - start); };
  size_t length = cut(text(), !stream_, layout_);
  while (stream_ && length == 0 && text().size() <= kMaxRecordBytes) {
    size = fill(block, size, std::min(2 * size, start + kMaxRecordBytes + 1));
    length = cut(text(), !stream_, layout_);
  }
  constexpr size_t kShownOfOverlong = 200;
  block.is_overlong = stream_ && length == 0;
  block.chunk = {stream_ ? text().substr(0, block.is_overlong ? kShownOfOverlong : length) : text(), layout_};
  block.file = file_;
  carried_ = text().substr(block.chunk.text.size());
  return true;
}

void TextSource::parse(size_t slot, Records& records, BadValues& bad) {
  Block& block = blocks_[slot];
  if (!block.parser) block.parser = make_parser();
  block.lines = block.parser->parse(block.chunk, records, block.offsets, bad);
}

BlockFacts TextSource::finish(size_t slot) {
  Block& block = blocks_[slot];
  if (!block.starts_file) block.first_line = next_line_;
  next_line_ = block.first_line + block.lines;
  if (block.is_overlong) {
    throw Error(
        {.span = {std::make_shared<SourceFile>(block.file->name, std::string(block.chunk.text),
                                               block.first_line),
                  0, 1},
         .message = fmt::format("this record is longer than the limit of {}", format_bytes(kMaxRecordBytes)),
         .help = "look for a quote that is never closed, or for missing line ends"});
  }
  // Skipping it would give every later record the wrong values.
  if (const std::optional<size_t> header = block.parser->other_header()) {
    throw Error(
        {.span = locate(slot, *header, std::nullopt),
         .message = "this header has the columns in another order than the first",
         .help =
             "put the files in a folder, and give that as the sample: each is then read by its own header"});
  }
  return {block.file, block.chunk.layout->assumption, block.parser->fields_seen()};
}

Span TextSource::locate(size_t slot, size_t record, std::optional<FieldId> field) const {
  const Block& block = blocks_[slot];
  expect(record < block.offsets.size());
  const std::string_view before = block.chunk.text.substr(0, block.offsets[record]),
                         rest = block.chunk.text.substr(before.size());
  const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
  const auto [offset, length] =
      field ? block.parser->locate(line, *block.chunk.layout, *field) : std::pair{size_t{0}, line.size()};
  return {std::make_shared<SourceFile>(block.file->name, std::string(line),
                                       block.first_line + count_line_ends(before)),
          offset, length};
}

}  // namespace hbplan
