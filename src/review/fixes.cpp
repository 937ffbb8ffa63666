#include "review/fixes.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/files.h"
#include "base/parallel.h"
#include "base/text.h"
#include "review/fix_trial.h"

namespace hbplan {
namespace {

// Each trial reads the whole file, so a huge one whose fixes keep failing is given up.
constexpr size_t kMostBytesTried = size_t{8} << 20, kLeastTrials = 4;

std::vector<Finding*> without_overlaps(std::vector<Finding*> findings) {
  std::map<size_t, size_t> taken;  // From start to end.
  const auto overlaps = [&](const Edit& edit) {
    const auto next = taken.lower_bound(edit.span.offset);
    return (next != taken.end() && next->first < edit.span.offset + std::max<size_t>(edit.span.length, 1)) ||
           (next != taken.begin() && std::prev(next)->second > edit.span.offset);
  };
  std::erase_if(findings, [&](const Finding* finding) {
    if (std::ranges::any_of(finding->fix->edits, overlaps)) return true;
    for (const Edit& edit : finding->fix->edits) taken[edit.span.offset] = edit.span.end();
    return false;
  });
  return findings;
}

// Ruby takes a plain word in either kind of quotes, and one of them may survive the quoting around it.
bool use_double_quotes(Fix& fix) {
  std::string& text = fix.edits[0].replacement;
  if (fix.edits.size() > 1 || text.size() < 3 || text.front() != '\'' || text.back() != '\'' ||
      text.find_first_of("\\#\"$") != std::string::npos)
    return false;
  text.front() = text.back() = '"';
  return true;
}

// Finds the fixes of one file that pass together.
class Selection {
 public:
  Selection(const Source& source, const Config& config)
      : trial_(source, config),
        trials_left_(std::max(kLeastTrials, kMostBytesTried / (source->text().size() + 1))),
        file_{source} {}

  // Nearly always all pass at once. If not, each half is tried.
  void add(std::span<Finding* const> findings) {
    Findings tried = passed_;
    for (const Finding* finding : findings) tried.push_back(*finding);
    const std::span<Finding> added = std::span(tried).last(findings.size());
    const auto requote = [](Finding& finding) { return use_double_quotes(*finding.fix); };
    if (passes(tried) || (std::ranges::count_if(added, requote) > 0 && passes(tried))) {
      for (size_t i = 0; i < findings.size(); ++i) {
        findings[i]->fix = added[i].fix;
        file_.edits += added[i].fix->edits.size();
      }
      passed_ = std::move(tried);
    } else if (findings.size() > 1 && trials_left_ > 0) {
      add(findings.first(findings.size() / 2));
      add(findings.subspan(findings.size() / 2));
    } else {
      for (Finding* finding : findings) finding->fix.reset();
    }
  }

  [[nodiscard]] const FixedFile& file() const { return file_; }

 private:
  bool passes(const Findings& findings) {
    if (trials_left_ == 0) return false;
    --trials_left_;
    std::optional<std::string> text = trial_.apply(findings);
    if (text) file_.text = std::move(*text);
    return text.has_value();
  }

  FixTrial trial_;
  size_t trials_left_;
  Findings passed_;
  FixedFile file_;
};

}  // namespace

std::vector<FixedFile> try_safe_fixes(Findings& findings, const LintOptions& options) {
  std::vector<std::pair<Source, std::vector<Finding*>>> groups;
  std::map<Source, size_t> places;
  for (Finding& finding : findings) {
    if (!has_safe_fix(finding) || finding.fix->edits.empty()) continue;
    const Source& source = finding.fix->edits[0].span.file;
    if (places.try_emplace(source, groups.size()).second) groups.push_back({source, {}});
    groups[places[source]].second.push_back(&finding);
  }
  std::vector<FixedFile> files(groups.size());
  parallel_for(groups.size(), options.threads, [&](size_t i) {
    const auto& [source, group] = groups[i];
    Config config =
        read_config(options.config.empty() ? find_config(std::filesystem::path(source->path()).parent_path())
                                           : options.config);
    if (options.hbase) config.defaults.hbase = options.hbase;
    Selection selection(source, config);
    selection.add(without_overlaps(group));
    files[i] = selection.file();
  });
  std::erase_if(files, [](const FixedFile& file) { return file.edits == 0; });
  return files;
}

size_t write_fixes(const std::vector<FixedFile>& files) {
  size_t edits = 0;
  for (const FixedFile& file : files) {
    const std::string& path = file.before->path();
    if (!std::filesystem::is_regular_file(path)) continue;
    // A reader may have dropped the byte order mark.
    const std::string now = read_source(path)->text();
    const std::string mark(now == file.before->text() ? "" : kByteOrderMark);
    if (now != mark + file.before->text()) continue;
    rewrite_input(path, mark + file.text);
    edits += file.edits;
  }
  return edits;
}

}  // namespace hbplan
