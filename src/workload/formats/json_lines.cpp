// One JSON object a line.
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <unordered_map>

#include "workload/formats/text_source.h"

namespace hbplan {
namespace {

namespace json = simdjson::ondemand;

static_assert(simdjson::SIMDJSON_PADDING <= kReadAhead);

uint64_t load_word(const char* text) {
  uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  return word;
}

using Sixteen = unsigned char __attribute__((vector_size(16)));

// The first byte for which `stops` holds, sixteen at a time. It may lie past `end`.
template <typename Stops>
const char* first_where(const char* at, const char* end, const Stops& stops) {
  for (; at < end; at += 16) {
    Sixteen bytes;
    std::memcpy(&bytes, at, sizeof bytes);
    const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(stops(bytes));
    const uint64_t in_high = low == 0 ? ~uint64_t{0} : 0;
    if ((low | high) != 0) return at + (in_high & 8) + __builtin_ctzll(low | (high & in_high)) / 8;
  }
  return at;
}

class JsonParser : public ChunkParser {
 public:
  explicit JsonParser(const Fields& fields) : fields_(fields), claims_(fields.size()) {
    for (FieldId id = 0; id < fields.size(); ++id) plain_names_.emplace(plain_name(fields[id].name), id);
  }

  size_t parse(const Chunk& chunk, Records& records, std::vector<uint32_t>& offsets,
               BadValues& bad) override {
    const std::string_view text = chunk.text;
    offsets.clear();
    for (Column& column : records.columns) column.text.clear();
    const bool is_utf8 = simdjson::validate_utf8(text);
    size_t lines = 0;
    for (size_t start = 0; start < text.size(); ++lines) {
      const size_t end = std::min(text.find('\n', start), text.size());
      const std::string_view line = text.substr(start, end - start);
      if (line.starts_with('{') || !trim(line).empty()) {
        for (Column& column : records.columns) column.text.push_back(padded_empty());
        record_claim_ += 2;
        if (!(is_utf8 && read_usual_object(line, records)) &&
            read_object(line, records) != simdjson::SUCCESS) {
          bad.push_back({records.size, std::nullopt, "this line is not one whole JSON object in UTF-8",
                         "write one object on each line, as `jq -c .` does"});
        }
        offsets.push_back(static_cast<uint32_t>(start));
        ++records.size;
      }
      start = end + 1;
    }
    // An empty string points into the chunk, unlike null.
    const auto is_given = [](std::string_view value) { return value.data() != padded_empty().data(); };
    seen_.clear();
    for (const Column& column : records.columns) seen_.push_back(std::ranges::any_of(column.text, is_given));
    return lines;
  }

  [[nodiscard]] std::pair<size_t, size_t> locate(std::string_view record, const SampleLayout& /*layout*/,
                                                 FieldId field) const override {
    const std::string name = '"' + fields_[field].name + '"';
    const size_t at = record.find(name);
    return at == std::string_view::npos ? std::pair{size_t{0}, record.size()} : std::pair{at, name.size()};
  }

  [[nodiscard]] std::vector<bool> fields_seen() const override { return seen_; }

 private:
  struct Member {
    std::string written;  // The name as written, with its closing quote.
    FieldId field;
    bool is_exact = false;        // The name is the field's own, and not just alike.
    uint64_t word = 0, mask = 0;  // Its first eight bytes, and which of them there are.

    [[nodiscard]] bool is_at(const char* text) const {
      return mask != 0 && (load_word(text) & mask) == word &&
             (written.size() <= 8 || std::memcmp(text, written.data(), written.size()) == 0);
    }
  };

  // Whether the member gives its field's value. In a record with both, `id` wins over `_id`.
  bool claims_field(const Member& member) {
    const uint64_t claim = record_claim_ + (member.is_exact ? 1 : 0);
    if (member.field == SampleLayout::kUnused || claim < claims_[member.field]) return false;
    claims_[member.field] = claim;
    return true;
  }

  // Most lines are flat, have no escapes, and name their members as the line before did. Setting simdjson up
  // for so short a text costs more than reading it. Returns false for any other line.
  bool read_usual_object(std::string_view line, Records& records) {
    const char* at = line.data();
    const char* const end = at + line.size() - (line.ends_with('\r') ? 1 : 0);
    if (*at != '{' || end[-1] != '}') return false;
    for (const Member& member : members_) {
      at += at[1] == ' ' ? 2 : 1;
      const size_t size = member.written.size();
      if (end - at < static_cast<std::ptrdiff_t>(size + 4) || *at != '"' || !member.is_at(at + 1) ||
          at[size + 1] != ':')
        return false;
      at += size + (at[size + 2] == ' ' ? 3 : 2);
      std::string_view value = padded_empty();
      if (*at == '"') {
        value = {at + 1,
                 first_where(at + 1, end, [](Sixteen c) { return (c == '"') | (c == '\\') | (c < ' '); })};
        at = value.end();
        if (at >= end || *at != '"') return false;
        ++at;
      } else if (std::memcmp(at, "null", 4) == 0) {
        at += 4;
      } else {
        const char* const start = at;
        at = first_where(at, end, [](Sixteen c) { return (c < '-') | (c == '/') | (c > '9'); });
        if (!is_digit(at[-1])) return false;
        value = {start, at};
      }
      if (claims_field(member)) records.columns[member.field].text.back() = value;
      if (*at != ',') return at + 1 == end;
    }
    return false;
  }

  simdjson::error_code read_object(std::string_view line, Records& records) {
    for (Column& column : records.columns) column.text.back() = padded_empty();
    json::document document;
    json::object object;
    if (const auto error = parser_.iterate(line.data(), line.size(), line.size() + kReadAhead).get(document))
      return error;
    if (const auto error = document.get_object().get(object)) return error;
    size_t position = 0;
    for (auto next : object) {
      json::field member;
      if (const auto error = std::move(next).get(member)) return error;
      // Lines nearly always name their members in the same order as the line before.
      if (position == members_.size()) members_.emplace_back();
      Member& known = members_[position++];
      const char* const name = member.key().raw();
      const std::string_view rest(name, line.data() + line.size());
      if (known.written.empty() || !rest.starts_with(known.written)) {
        if (const auto error = learn(member, rest, known)) return error;
      }
      if (!claims_field(known)) continue;
      if (const auto error =
              read_value(member.value(), records.columns[known.field].text.back(), records.arena))
        return error;
    }
    return document.current_location().error() == simdjson::OUT_OF_BOUNDS ? simdjson::SUCCESS
                                                                          : simdjson::TAPE_ERROR;
  }

  simdjson::error_code learn(json::field& member, std::string_view rest, Member& known) {
    size_t end = 0;
    while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
    const std::string written(rest.substr(0, end + 1));
    auto found = names_.find(written);
    if (found == names_.end()) {
      std::string_view name;
      if (const auto error = member.unescaped_key().get(name)) return error;
      const auto alike = plain_names_.find(plain_name(name));
      if (names_.size() > 100'000) names_.clear();  // Where names are data, there is no end to them.
      const std::optional<FieldId> exact = find_field(fields_, name);
      const FieldId field =
          exact.value_or(alike == plain_names_.end() ? SampleLayout::kUnused : alike->second);
      found = names_.emplace(written, std::pair(field, exact.has_value())).first;
    }
    known = {written, found->second.first, found->second.second, 0,
             ~uint64_t{0} >> (64 - 8 * std::min<size_t>(written.size(), 8))};
    written.copy(reinterpret_cast<char*>(&known.word), 8);
    return simdjson::SUCCESS;
  }

  // A string's text, nothing for null, and anything else as it is written.
  static simdjson::error_code read_value(json::value& value, std::string_view& text, Arena& arena) {
    std::string_view token = value.raw_json_token();
    if (token.empty()) return simdjson::TAPE_ERROR;
    if (token[0] == '{' || token[0] == '[') return simdjson::to_json_string(value).get(text);
    while (static_cast<unsigned char>(token.back()) <= ' ' && token.size() > 1) token.remove_suffix(1);
    if (token[0] != '"') {
      text = token == "null" ? padded_empty() : token;
      return is_digit(token.back()) || token == "null" || token == "true" || token == "false" ||
                     token == "NaN" || token == "Infinity" || token == "-Infinity"
                 ? simdjson::SUCCESS
                 : simdjson::TAPE_ERROR;
    }
    text = token.substr(1, token.size() - 2);
    if (text.find('\\') == std::string_view::npos) return simdjson::SUCCESS;
    const auto error = value.get_string().get(text);
    text = error != simdjson::SUCCESS ? padded_empty() : arena.copy(text);
    return error;
  }

  const Fields& fields_;
  json::parser parser_;
  std::vector<Member> members_;
  std::unordered_map<std::string, std::pair<FieldId, bool>> names_;  // As in Member.
  std::unordered_map<std::string, FieldId> plain_names_;
  uint64_t record_claim_ = 0;     // Rises by 2 with each record.
  std::vector<uint64_t> claims_;  // The highest so far on each field.
  std::vector<bool> seen_;
};

// Where the objects start, if the first line that is no comment holds one.
std::optional<size_t> first_json_line(std::string_view head) {
  size_t start = text_start(head);
  for (size_t line = 0; line < kMostTitleLines && start < head.size(); ++line) {
    const std::string_view rest = trim(head.substr(start));
    if (rest.substr(0, rest.find('\n')).find(kHiveDelimiter) != std::string_view::npos) break;
    if (rest.starts_with('{') && trim(rest.substr(1)).find_first_of("\"}") == 0) return start;
    if (!rest.starts_with('#') && !rest.starts_with("//")) break;
    start = std::min(head.find('\n', rest.data() - head.data()), head.size() - 1) + 1;
  }
  return std::nullopt;
}

class JsonLinesSource final : public TextSource {
 public:
  static bool recognises(std::string_view head, const Table& /*table*/) {
    return first_json_line(head).has_value();
  }

  JsonLinesSource(const Table& table, size_t slots) : TextSource(slots), fields_(table.fields) {}

  // A member may first appear on any line. Lines that are not objects are left for the scan to report.
  bool add_columns(size_t slot, SampleColumns& columns) override {
    for (const std::string_view line : split(chunk_in(slot).text, '\n')) {
      simdjson::dom::object object;
      if (lister_.parse(line.data(), line.size()).get(object) != simdjson::SUCCESS) continue;
      for (const auto member : object) {
        if (!listed_.contains(member.key)) columns.names.push_back(*listed_.emplace(member.key).first);
      }
    }
    return true;
  }

 protected:
  SampleLayout find_layout(std::string_view head, const std::string& /*name*/,
                           const SampleLayout* /*previous*/) override {
    return {.first_row = *first_json_line(head)};
  }

  [[nodiscard]] std::unique_ptr<ChunkParser> make_parser() const override {
    return std::make_unique<JsonParser>(fields_);
  }

 private:
  const Fields& fields_;
  simdjson::dom::parser lister_;
  std::set<std::string, std::less<>> listed_{""};
};

}  // namespace

SampleFormat json_lines_format() { return format_of<JsonLinesSource>(); }

}  // namespace hbplan
