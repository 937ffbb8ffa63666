#include "spec/splits_file.h"

#include <algorithm>

#include "base/ci_commands.h"

namespace hbplan {

namespace {

// What `get_splits` prints around the keys.
bool is_shell_chatter(std::string_view line) {
  return line.starts_with("Total number of splits") || line.starts_with("=> [") ||
         line.starts_with("hbase:0") || line.starts_with("hbase(main)") ||
         (line.starts_with("Took ") && trim(line).ends_with(" seconds"));
}

}  // namespace

void check_split_text(std::string_view text, const Span& span, Findings& findings) {
  const bool has_mark = text.starts_with(kByteOrderMark);
  const Bytes read = to_bytes_binary(text);
  const Bytes meant = decode_escapes(text.substr(has_mark ? kByteOrderMark.size() : 0));
  if (read == meant) return;
  const bool is_ascii =
      std::all_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  const std::string_view cause = has_mark   ? "the shell takes the byte order mark as part of the first key"
                                 : is_ascii ? "the shell decodes only upper-case hex escapes"
                                            : "the shell keeps one byte of each character beyond ASCII";
  findings.push_back(
      {.rule = "mangled-split",
       .span = span,
       .message = fmt::format("this split key becomes `{}`: {}", abbreviate(to_string_binary(read)), cause),
       .help = has_mark ? "save the file as UTF-8 without a byte order mark"
                        : fmt::format("write `{}`", abbreviate(to_string_binary(meant), 200))});
}

std::vector<SplitKey> read_splits_file(const Source& source, Findings& findings) {
  const std::string_view text = source->text();
  if (text.find('\0') != std::string_view::npos && text.find_first_of("\xFE\xFF") == 0) {
    findings.push_back({.rule = "mangled-split",
                        .span = {source, 0, 2},
                        .message = "the file is UTF-16, and the shell reads its bytes as keys",
                        .help = "save it as plain ASCII"});
    return {};
  }
  if (std::count(text.begin(), text.end(), '\n') > kMaxRegions) {
    throw Error(fmt::format("{} has more lines than the limit of {} regions", source->path(), kMaxRegions),
                "check that this is the right file");
  }
  std::vector<SplitKey> keys;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    std::string_view line = text.substr(start, end - start);
    if (line.ends_with('\r')) line.remove_suffix(1);
    keys.push_back({to_bytes_binary(line), {source, start, line.size()}});
    check_split_text(line, keys.back().span, findings);
    if (line.find('\r') != std::string_view::npos) {
      findings.push_back({.rule = "mangled-split",
                          .span = keys.back().span,
                          .message = "the shell reads this as one key: a carriage return alone ends no line",
                          .help = "save the file with LF or CRLF line ends"});
    } else if (is_shell_chatter(line)) {
      findings.push_back({.rule = "mangled-split",
                          .span = keys.back().span,
                          .message = "this line of the shell's own output would become a split key",
                          .help = "keep only the keys, one a line"});
    } else if (trim(line) != line) {
      findings.push_back({.rule = "mangled-split",
                          .span = keys.back().span,
                          .message = "the shell keeps the blanks at the edge of this line as part of the key",
                          .help = "remove them, or write \\x20 if they are meant"});
    }
    start = end + 1;
  }
  return keys;
}

std::string write_splits_file(std::span<const Bytes> keys) {
  std::string text;
  for (const Bytes& key : keys) {
    const bool has_blank_edge = key.starts_with(' ') || key.ends_with(' ');
    text += without_ci_commands(to_string_binary(key, has_blank_edge ? " " : "")) + '\n';
  }
  return text;
}

}  // namespace hbplan
