#include "review/fixes.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/files.h"
#include "base/text.h"

namespace hbplan {
namespace {

// Readers drop a byte order mark, so their offsets may start after it. Null if the file has changed since.
std::optional<size_t> offset_in(std::string_view text, const Span& span) {
  const std::string& read = span.file->text();
  const size_t shift =
      text.starts_with(kByteOrderMark) && !read.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const bool is_same = text.size() == shift + read.size() && span.end() <= read.size() &&
                       text.substr(shift + span.offset, span.length) == span.text();
  return is_same ? std::optional(shift + span.offset) : std::nullopt;
}

size_t edit_file(const std::string& path, const std::vector<const Fix*>& fixes) {
  const Source source = read_source(path);
  const std::string& text = source->text();
  std::map<size_t, const Edit*> edits;
  const auto fits = [&](const Edit& edit) {
    const std::optional<size_t> start = offset_in(text, edit.span);
    if (!start) return false;
    const auto next = edits.lower_bound(*start);
    if (next != edits.end() && next->first < *start + std::max<size_t>(edit.span.length, 1)) return false;
    return next == edits.begin() || std::prev(next)->first + std::prev(next)->second->span.length <= *start;
  };
  for (const Fix* fix : fixes) {
    if (!std::ranges::all_of(fix->edits, fits)) continue;
    for (const Edit& edit : fix->edits) edits[*offset_in(text, edit.span)] = &edit;
  }
  std::string fixed;
  size_t done = 0;
  for (const auto& [start, edit] : edits) {
    fixed.append(text, done, start - done).append(edit->replacement);
    done = start + edit->span.length;
  }
  if (fixed.append(text, done) == text) return 0;
  write_file(path, fixed);
  return edits.size();
}

}  // namespace

size_t apply_safe_fixes(const Findings& findings) {
  std::map<std::string, std::vector<const Fix*>> files;
  for (const Finding& finding : findings) {
    if (has_safe_fix(finding) && !finding.fix->edits.empty())
      files[finding.fix->edits[0].span.file->path()].push_back(&*finding.fix);
  }
  size_t edits = 0;
  for (const auto& [path, fixes] : files)
    edits += std::filesystem::is_regular_file(path) ? edit_file(path, fixes) : 0;
  return edits;
}

}  // namespace hbplan
