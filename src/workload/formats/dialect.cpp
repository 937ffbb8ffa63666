#include "workload/formats/dialect.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <tuple>
#include <utility>

#include "base/text.h"
#include "workload/formats/field_splitter.h"

namespace hbplan {
namespace {

constexpr size_t kRowsToCompare = 100;

// The rows of a text, when it is read in one dialect.
struct Trial {
  size_t sound = 0;   // With all their values, and no quote out of place.
  size_t broken = 0;  // Those that would be reported.
  size_t stray_quotes = 0;
  bool has_quotes = false;  // A row that the text ends in is not tried.
};

Trial try_dialect(const TextDialect& dialect, size_t columns, std::string_view text, bool is_last) {
  Arena arena;
  FieldSplitter splitter;
  if (!is_last) text = text.substr(0, whole_rows_length(text, dialect));
  splitter.start(text, dialect, arena);
  Trial trial{.has_quotes = text.find('"') != std::string_view::npos};
  while (!splitter.at_end()) {
    FieldSplitter::Fault fault{};
    bool is_blank = true, overflows = false;
    const size_t values = splitter.read_row(fault, [&](size_t column, std::string_view value) {
      is_blank = is_blank && trim(value).empty();
      overflows = overflows || (column >= columns && !trim(value).empty());
    });
    if (is_blank) continue;
    const bool is_broken = values < columns || overflows || fault != FieldSplitter::Fault::none;
    trial.broken += is_broken ? 1 : 0;
    trial.sound += !is_broken && splitter.stray_quotes() == trial.stray_quotes ? 1 : 0;
    trial.stray_quotes = splitter.stray_quotes();
  }
  return trial;
}

// Quotes other than those of an empty value. Many programs that quote nothing else write that as `""`.
struct OtherQuotes {
  bool any = false;
  bool doubled = false;
};

OtherQuotes find_other_quotes(std::string_view text, char delimiter) {
  const auto is_edge = [&](size_t at) {
    return at >= text.size() || text[at] == delimiter || text[at] == '\n' || text[at] == '\r';
  };
  OtherQuotes found;
  for (size_t at = text.find('"'); at != std::string_view::npos && !found.doubled;
       at = text.find('"', at + 1)) {
    const bool is_pair = text.substr(at).starts_with("\"\"");
    if (is_pair && (at == 0 || is_edge(at - 1)) && is_edge(at + 2)) {
      ++at;
    } else {
      found = {true, is_pair};
    }
  }
  return found;
}

bool seldom_has_quotes(char delimiter) { return delimiter == '\t' || delimiter == '|'; }

bool is_written_with(char delimiter, Quoting quoting) {
  return seldom_has_quotes(delimiter) || (quoting == Quoting::none) == (delimiter == kHiveDelimiter);
}

// The number of values that most of the first rows have, and how many have it.
std::pair<size_t, size_t> commonest_width(std::string_view text, const TextDialect& dialect) {
  Arena arena;
  FieldSplitter splitter;
  splitter.start(arena.copy(text), dialect, arena);
  std::map<size_t, size_t> rows;
  for (size_t row = 0; row < kRowsToCompare && !splitter.at_end(); ++row) {
    FieldSplitter::Fault fault{};
    const std::vector<std::string_view> values = splitter.read_row(fault);
    if (values.size() > 1 || !trim(values[0]).empty()) ++rows[values.size()];
  }
  std::pair<size_t, size_t> commonest;
  for (const auto& [width, count] : rows) {
    if (count >= commonest.second) commonest = {width, count};
  }
  return commonest;
}

}  // namespace

TextDialect usual_dialect(char delimiter, size_t columns, bool padded) {
  return {delimiter, delimiter == kHiveDelimiter ? Quoting::none : Quoting::doubled, padded,
          seldom_has_quotes(delimiter) ? columns : 0};
}

TextDialect likeliest_dialect(std::string_view text, size_t columns) {
  // Values hold commas far more often than tabs, and next to never Hive's delimiter.
  std::tuple<bool, bool, size_t, bool> best;
  size_t best_width = 1;
  TextDialect likeliest;
  for (const char delimiter : kDelimiters) {
    for (const Quoting quoting : {Quoting::doubled, Quoting::backslash, Quoting::none}) {
      if (!is_written_with(delimiter, quoting)) continue;
      const TextDialect dialect{delimiter, quoting, true};
      const auto [width, rows] = commonest_width(text, dialect);
      const std::tuple rank{delimiter == kHiveDelimiter, width == columns, rows, delimiter == '\t'};
      const bool is_wider = rank == best && delimiter != likeliest.delimiter && width > best_width;
      if (width < 2 || (rank <= best && !is_wider)) continue;
      std::tie(best, best_width) = std::pair(rank, width);
      likeliest = dialect;
    }
  }
  return likeliest;
}

TextDialect QuotingDetector::correct(TextDialect dialect, std::string_view text, bool is_last) {
  // Looking for one rare byte is many times faster than looking for a pair.
  if (!knows_escape_ && dialect.quoting == Quoting::doubled && text.find('\\') != std::string_view::npos &&
      memmem(text.data(), text.size(), "\\\"", 2) != nullptr)
    settle_escape(dialect, text, is_last);
  if (!has_seen_quotes_ && dialect.whole_row > 0 && text.find('"') != std::string_view::npos)
    settle_if_quoted(dialect, text, is_last);
  return dialect;
}

void QuotingDetector::settle_escape(TextDialect& dialect, std::string_view text, bool is_last) {
  TextDialect escaped = dialect;
  escaped.quoting = Quoting::backslash;
  const size_t with = try_dialect(escaped, columns_, text, is_last).sound;
  const size_t without = try_dialect(dialect, columns_, text, is_last).sound;
  knows_escape_ = with != without;
  if (with > without) dialect = escaped;
}

// A program that quotes values leaves no stray quote. Where the text shows neither, each quote is judged
// alone.
void QuotingDetector::settle_if_quoted(TextDialect& dialect, std::string_view text, bool is_last) {
  const OtherQuotes quotes =
      find_other_quotes(is_last ? text : text.substr(0, text.find_last_of("\r\n") + 1), dialect.delimiter);
  if (!quotes.any) {
    has_quoted_empty_ = has_quoted_empty_ || text.find("\"\"") != std::string_view::npos;
    return;
  }
  has_seen_quotes_ = true;
  const TextDialect quoted{dialect.delimiter, dialect.quoting, dialect.padded};
  const TextDialect unquoted{dialect.delimiter, Quoting::none, dialect.padded};
  const Trial as_either = try_dialect(dialect, columns_, text, is_last);
  const Trial as_quoted = try_dialect(quoted, columns_, text, is_last);
  const Trial as_unquoted = try_dialect(unquoted, columns_, text, is_last);
  const bool shows_quoting =
      as_unquoted.broken > 0 || (as_either.stray_quotes == 0 && (has_quoted_header_ || quotes.doubled));
  if (shows_quoting && as_quoted.has_quotes && as_quoted.broken == 0 && as_quoted.stray_quotes == 0) {
    dialect = quoted;
  } else if (!has_quoted_header_ && !has_quoted_empty_ && as_either.stray_quotes > 0 &&
             as_unquoted.broken <= as_either.broken) {
    dialect = unquoted;
  }
}

}  // namespace hbplan
