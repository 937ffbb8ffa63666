#include "base/source.h"

#include <utf8.h>

#include <algorithm>

#include "base/files.h"
#include "base/finding.h"
#include "base/text.h"
#include "base/units.h"

namespace hbplan {

SourceFile::SourceFile(std::string path, std::string text, size_t first_line)
    : path_(std::move(path)), text_(std::move(text)), first_line_(first_line), line_starts_{0} {
  for (size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
    line_starts_.push_back(at + 1);
  }
}

size_t SourceFile::line_index(size_t offset) const {
  return std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) - line_starts_.begin() - 1;
}

size_t SourceFile::line_of(size_t offset) const { return first_line_ + line_index(offset); }

std::string_view SourceFile::line_at(size_t offset) const {
  std::string_view line = std::string_view(text_).substr(line_starts_[line_index(offset)]);
  line = line.substr(0, line.find('\n'));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::string_view Span::text() const {
  if (!file) return {};
  return std::string_view(file->text()).substr(std::min(offset, file->text().size()), length);
}

size_t Span::line() const { return file ? file->line_of(offset) : 0; }

size_t Span::column() const {
  if (!file) return 0;
  const std::string_view line = file->line_at(offset);
  return 1 + count_characters(line.substr(0, offset - (line.data() - file->text().data())));
}

Source make_source(std::string path, std::string text) {
  return std::make_shared<const SourceFile>(std::move(path), std::move(text));
}

Source read_source(const std::string& path, size_t max_bytes) {
  InputFile file(path);
  std::string text;
  for (size_t step = size_t{8} << 10;; step *= 2) {
    const size_t size = text.size();
    text.resize(size + step);
    text.resize(size + file.read(text.data() + size, step));
    if (text.size() > max_bytes) {
      throw Error(fmt::format("{} is larger than the limit of {}", file.name(), format_bytes(max_bytes)),
                  "check that this is the right file, or divide it");
    }
    if (text.size() < size + step) return make_source(file.name(), std::move(text));
  }
}

Source as_utf8(const Source& source) {
  const std::string& text = source->text();
  const size_t invalid =
      std::min<size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin(), text.find('\0'));
  if (invalid < text.size()) {
    throw Error({.rule = "syntax",
                 .span = {source, invalid, 1},
                 .message = "the file is not UTF-8 text",
                 .help = "save it as UTF-8"});
  }
  if (!text.starts_with(kByteOrderMark)) return source;
  return make_source(source->path(), text.substr(kByteOrderMark.size()));
}

}  // namespace hbplan
