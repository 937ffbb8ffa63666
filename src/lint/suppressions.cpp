#include "lint/suppressions.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace hbplan {
namespace {

constexpr std::string_view kMarker = "hbplan:";
constexpr size_t kNone = std::string_view::npos;

struct Comment {
  Span span;  // From the `#` to the end of the line.
  // What a fix deletes: the comment and the blanks before it, or its whole line if it stands alone.
  Span removal;
  std::vector<Span> ids;
  bool has_reason = false;
  size_t first_line = 0, last_line = 0;
};

size_t indent_of(std::string_view line) { return std::min(line.find_first_not_of(" \t"), line.size()); }

// The last line of the statement or YAML entry that starts at the first line of code after `line`.
size_t end_of_next_entry(const std::vector<std::string_view>& lines, size_t line) {
  std::optional<size_t> first, last;
  while (++line < lines.size()) {
    const std::string_view code = trim(lines[line]);
    if (code.empty() || code.starts_with('#')) continue;
    if (first) {
      const size_t indent = indent_of(lines[line]), opening = indent_of(lines[*first]);
      const bool is_own_item =
          indent == opening && code.starts_with("- ") && !trim(lines[*first]).starts_with("- ");
      const bool continues = opening == 0 && trim(lines[*last]).ends_with(',');
      if (indent <= opening && !is_own_item && !continues) break;
    }
    first = first.value_or(line);
    last = line;
  }
  return last.value_or(0) + 1;
}

std::vector<Comment> read_comments(const Source& source) {
  const std::string_view text = source->text();
  if (text.find(kMarker) == kNone) return {};
  const auto span_of = [&](std::string_view part) {
    return Span{source, static_cast<size_t>(part.data() - text.data()), part.size()};
  };
  std::vector<Comment> comments;
  const std::vector<std::string_view> lines = split(without_byte_order_mark(text), '\n');
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    const size_t marker = line.rfind(kMarker);
    const size_t hash = marker == kNone || marker == 0 ? kNone : line.find_last_not_of(" \t", marker - 1);
    if (hash == kNone || line[hash] != '#') continue;
    const std::string_view order = trim(line.substr(marker + kMarker.size()));
    if (!order.starts_with("ignore")) continue;

    const std::string_view code = trim(line.substr(0, hash));
    Comment& comment = comments.emplace_back(Comment{span_of(trim(line.substr(hash)))});
    const size_t from = code.empty() ? span_of(line).offset : span_of(code).end();
    const size_t to = code.empty() ? std::min(span_of(line).end() + 1, text.size()) : comment.span.end();
    comment.removal = {source, from, to - from};

    const size_t open = order.find('['), close = order.find(']', open);
    const std::string_view verb = trim(order.substr(0, open));
    if (close == kNone || (verb != "ignore" && verb != "ignore-file")) continue;
    for (const std::string_view id : split(order.substr(open + 1, close - open - 1), ',')) {
      if (!trim(id).empty()) comment.ids.push_back(span_of(trim(id)));
    }
    comment.has_reason = order.find_first_not_of(" \t:-", close + 1) != kNone;
    comment.first_line = verb == "ignore" ? i + 1 : 1;
    comment.last_line = verb != "ignore" ? lines.size() : code.empty() ? end_of_next_entry(lines, i) : i + 1;
  }
  return comments;
}

bool covers(const Comment& comment, const Span& id, const Finding& finding) {
  return comment.has_reason && id.text() == finding.rule && finding.span.line() >= comment.first_line &&
         finding.span.line() <= comment.last_line;
}

// Why the comment cannot silence `id`, and how to fix that; empty if it can.
std::pair<std::string, std::string> fault_of(const Comment& comment, std::string_view id,
                                             const RuleBook& rules) {
  const Rule* const rule = rules.find(id);
  if (rule == nullptr)
    return {fmt::format("no rule is named `{}`", abbreviate(id)), rules.cure_for_unknown(id)};
  if (rule->always_on)
    return {fmt::format("`{}` keeps the table from being checked", id), "mend the fault itself"};
  if (!comment.has_reason) return {"it gives no reason", "after the `]`, say why the finding is acceptable"};
  return {};
}

}  // namespace

void drop_suppressed(Findings& findings, const RuleBook& rules) {
  std::map<Source, std::vector<Comment>> files;
  std::erase_if(findings, [&](const Finding& finding) {
    if (!finding.span || rules[finding.rule].always_on) return false;
    const auto [file, is_new] = files.try_emplace(finding.span.file);
    if (is_new) file->second = read_comments(finding.span.file);
    return std::ranges::any_of(file->second, [&](const Comment& comment) {
      return std::ranges::any_of(comment.ids, [&](const Span& id) { return covers(comment, id, finding); });
    });
  });
}

void check_suppressions(const Source& source, bool is_checked, const RuleBook& rules, Findings& findings) {
  Findings own;
  for (const Comment& comment : read_comments(source)) {
    if (comment.ids.empty()) {
      own.push_back({.rule = "bad-suppression",
                     .span = comment.span,
                     .message = "this comment silences nothing: it names no rule"});
    }
    for (const Span& id : comment.ids) {
      if (const auto [fault, cure] = fault_of(comment, id.text(), rules); !fault.empty()) {
        own.push_back({.rule = "bad-suppression",
                       .span = id,
                       .message = "this comment silences nothing: " + fault,
                       .help = cure});
        continue;
      }
      const bool is_used = std::ranges::any_of(findings, [&](const Finding& finding) {
        return covers(comment, id, finding) && finding.span.file->path() == source->path();
      });
      if (is_used || !is_checked || rules[id.text()].uses_sample) continue;
      Finding& finding = own.emplace_back(Finding{
          .rule = "unused-suppression",
          .span = id,
          .message = fmt::format("`{}` finds nothing here, so there is nothing to silence", id.text())});
      if (comment.ids.size() == 1) finding.fix = Fix{{{comment.removal, ""}}};
    }
  }
  std::ranges::move(own, std::back_inserter(findings));
}

}  // namespace hbplan
