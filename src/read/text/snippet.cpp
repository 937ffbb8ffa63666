#include "read/text/snippet.h"

#include <algorithm>

namespace hbplan {

Snippet Snippet::standing_for(std::string_view text, Place place) {
  Snippet snippet;
  snippet.substitute(text, place);
  return snippet;
}

size_t Snippet::piece_at(size_t offset) const {
  const auto after = std::upper_bound(pieces_.begin(), pieces_.end(), offset,
                                      [](size_t at, const Piece& piece) { return at < piece.start; });
  return after - pieces_.begin() - 1;
}

Place Snippet::place(size_t begin, size_t end) const {
  if (text_.empty()) return {};
  begin = std::min(begin, text_.size() - 1);
  end = std::clamp(end, begin + 1, text_.size());
  const Piece &first = pieces_[piece_at(begin)], &last = pieces_[piece_at(end - 1)];
  const size_t from = first.place.begin + (first.is_copy ? begin - first.start : 0);
  const size_t to = last.is_copy ? last.place.begin + end - last.start : last.place.end;
  return {from, std::max(from, to)};
}

Snippet Snippet::slice(size_t begin, size_t end) const {
  Snippet part;
  part.append(*this, begin, end);
  return part;
}

void Snippet::append(const Snippet& other, size_t begin, size_t end) {
  end = std::min(end, other.text_.size());
  for (size_t i = begin < end ? other.piece_at(begin) : 0; begin < end; ++i) {
    const Piece& piece = other.pieces_[i];
    const size_t stop = i + 1 < other.pieces_.size() ? std::min(end, other.pieces_[i + 1].start) : end;
    const size_t from = piece.place.begin + begin - piece.start;
    if (piece.is_copy && !pieces_.empty() && pieces_.back().is_copy && pieces_.back().place.end == from) {
      pieces_.back().place.end += stop - begin;
    } else {
      pieces_.push_back(
          {text_.size(), piece.is_copy ? Place{from, from + stop - begin} : piece.place, piece.is_copy});
    }
    text_.append(other.text_, begin, stop - begin);
    begin = stop;
  }
}

void Snippet::substitute(std::string_view text, Place place) {
  if (text.empty()) return;
  pieces_.push_back({text_.size(), place, false});
  text_ += text;
}

void Snippet::end_line() {
  if (text_.empty() || text_.back() == '\n') return;
  const size_t end = pieces_.back().place.end;
  substitute("\n", {end, end});
}

}  // namespace hbplan
