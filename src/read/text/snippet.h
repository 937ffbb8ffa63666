// Text gathered from a file, such as a heredoc after expansion, that remembers where each byte came from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hbplan {

// A range of bytes in the file being read.
struct Place {
  size_t begin = 0;
  size_t end = 0;
};

// Stands on both sides of something whose value is not known, such as `$1`. UTF-8 has no such byte.
inline constexpr char kUnknownMark = '\xFF';

class Snippet {
 public:
  Snippet() = default;
  explicit Snippet(std::string_view file) : text_(file), pieces_{{0, {0, file.size()}, true}} {}

  // Text that is not in the file, and stands for what is at `place`.
  static Snippet standing_for(std::string_view text, Place place);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool is_known() const { return text_.find(kUnknownMark) == std::string::npos; }
  [[nodiscard]] Place place(size_t begin, size_t end) const;
  [[nodiscard]] Snippet slice(size_t begin, size_t end) const;

  void append(const Snippet& other, size_t begin = 0, size_t end = std::string::npos);
  // Appends text that is not in the file, as standing_for() makes it.
  void substitute(std::string_view text, Place place);
  void end_line();

 private:
  struct Piece {
    size_t start;  // In text_.
    Place place;
    bool is_copy;
  };

  [[nodiscard]] size_t piece_at(size_t offset) const;

  std::string text_;
  std::vector<Piece> pieces_;
};

// A part of a file that the shell would be given, or that it printed.
struct Passage {
  enum class Kind {
    script,    // All of it is Ruby.
    notes,     // Statements among prose or the shell's output.
    describe,  // One table, from its name to its last family, with wrapped lines joined.
    unread,    // Looks like a table, in a form that is not read.
  };
  Kind kind;
  Snippet snippet;
  bool is_whole_file = false;   // If not, names may be defined where they cannot be seen.
  bool is_conditional = false;  // It may never run.
  // Surely the HBase shell reads it, and no code before it, so a command that the shell lacks is a fault.
  bool is_shell_input = false;
};

}  // namespace hbplan
