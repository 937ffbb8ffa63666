// The ways in which programs write delimited text, and how a sample shows its own.
#pragma once

#include <string_view>

namespace hbplan {

inline constexpr char kHiveDelimiter = '\x01';
inline constexpr std::string_view kDelimiters = ",\t;|\x01";

enum class Quoting {
  none,       // A quote is plain text, as in Hive's files.
  doubled,    // Inside quotes, a quote is written twice: RFC 4180.
  backslash,  // Inside quotes, also \" and \\, as Spark writes by default.
};

struct TextDialect {
  char delimiter = ',';
  Quoting quoting = Quoting::doubled;
  bool padded =
      false;  // Blanks follow the delimiters. They do not count before a quote, and values are trimmed.
  // If not 0, a value may merely start with a quote, and this many values make a whole row. A quote is then
  // plain text if it is not closed properly, or would join values or lines that make whole rows as they are.
  size_t whole_row = 0;

  bool operator==(const TextDialect&) const = default;
};

// What is likely before any quote is seen. `columns` is 0 if it is not known.
TextDialect usual_dialect(char delimiter, size_t columns = 0, bool padded = false);

// For text with no header to go by: the one that divides its first rows most evenly. `columns` is how many
// the spec expects, or 0.
TextDialect likeliest_dialect(std::string_view text, size_t columns);

// Learns from a file's chunks how it is quoted. The first quote that shows it may come anywhere.
class QuotingDetector {
 public:
  QuotingDetector(size_t columns, bool has_quoted_header)
      : columns_(columns), has_quoted_header_(has_quoted_header) {}

  // `text` starts at a row, and has kReadAhead bytes after it. Unless `is_last`, it may end in the middle of
  // one. Returns the dialect of the rest of the file.
  TextDialect correct(TextDialect dialect, std::string_view text, bool is_last);

 private:
  void settle_escape(TextDialect& dialect, std::string_view text, bool is_last);
  void settle_if_quoted(TextDialect& dialect, std::string_view text, bool is_last);

  size_t columns_;
  bool has_quoted_header_;
  bool knows_escape_ = false;
  bool has_seen_quotes_ = false;
  bool has_quoted_empty_ = false;  // `""` has been read as an empty value, so it must stay one.
};

}  // namespace hbplan
