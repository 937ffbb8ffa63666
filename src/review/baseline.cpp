#include "review/baseline.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHeader = "# hbplan baseline: file, table, rule, marked text";

fs::path folder_of(const std::string& path) { return fs::absolute(path).lexically_normal().parent_path(); }

}  // namespace

std::string fingerprint(const Finding& finding, const fs::path& folder) {
  const std::string file =
      finding.span ? fs::absolute(finding.span.file->path()).lexically_normal().lexically_proximate(folder)
                   : fs::path();
  std::string marked(finding.span.text().substr(0, 1000));
  std::erase_if(marked, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return fmt::format("{}\t{}\t{}\t{}", printable(file), printable(finding.table), finding.rule,
                     abbreviate(printable(marked)));
}

std::string write_baseline(const Findings& findings, const std::string& path) {
  std::vector<std::string> lines{std::string(kHeader)};
  const fs::path folder = folder_of(path);
  for (const Finding& finding : findings) lines.push_back(fingerprint(finding, folder));
  std::sort(lines.begin() + 1, lines.end());
  return join(lines, "\n") + "\n";
}

bool is_baseline(std::string_view text) {
  text = without_byte_order_mark(text);
  return text.starts_with(kHeader);
}

size_t drop_baselined(Findings& findings, const Source& baseline) {
  const Source source = as_utf8(baseline);
  if (!is_baseline(source->text()))
    throw Error(fmt::format("{} is not a baseline", source->path()), "make one with --write-baseline");
  std::multiset<std::string_view> accepted;
  for (const std::string_view line : split(source->text(), '\n')) accepted.insert(trim(line));
  const fs::path folder = folder_of(source->path());
  return std::erase_if(findings, [&](const Finding& finding) {
    return !accepted.extract(trim(fingerprint(finding, folder))).empty();
  });
}

}  // namespace hbplan
