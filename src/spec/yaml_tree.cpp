#include "spec/yaml_tree.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "base/text.h"
#include "base/units.h"

namespace hbplan {
namespace {

using Kind = YamlNode::Kind;

// Far above the limit on depth, since brackets in quotes and comments are counted too.
constexpr size_t kMaxOpenBrackets = 100'000;

[[noreturn]] void refuse(const Span& span, std::string message, std::string help) {
  throw Error({.rule = "syntax", .span = span, .message = std::move(message), .help = std::move(help)});
}

void check_depth(size_t depth, const Span& span) {
  if (depth >= kMaxYamlDepth)
    refuse(span, fmt::format("the YAML nests deeper than the limit of {}", kMaxYamlDepth),
           "check the brackets and the indentation");
}

// yaml-cpp gives only where a scalar starts.
size_t written_length(std::string_view rest, const std::string& value) {
  const char quote = rest.empty() ? '\0' : rest[0];
  if (quote != '"' && quote != '\'')
    return rest.starts_with(value) ? value.size() : std::min(rest.find_first_of("\r\n"), rest.size());
  for (size_t i = 1; i < rest.size(); ++i) {
    const bool escapes = quote == '"' ? rest[i] == '\\' : rest.substr(i).starts_with("''");
    if (escapes) {
      ++i;
    } else if (rest[i] == quote) {
      return i + 1;
    }
  }
  return rest.size();
}

void merge_maps(YamlNode& map) {
  std::vector<YamlNode> own, merged;
  for (size_t i = 0; i + 1 < map.children.size(); i += 2) {
    YamlNode& value = map.children[i + 1];
    if (map.children[i].span.text() == "<<" && value.kind == Kind::map) {
      std::move(value.children.begin(), value.children.end(), std::back_inserter(merged));
    } else {
      own.push_back(std::move(map.children[i]));
      own.push_back(std::move(value));
    }
  }
  std::set<std::string> names;
  for (size_t i = 0; i < own.size(); i += 2) names.insert(to_lower(own[i].text));
  for (size_t i = 0; i < merged.size(); i += 2) {
    if (!names.insert(to_lower(merged[i].text)).second) continue;
    own.push_back(std::move(merged[i]));
    own.push_back(std::move(merged[i + 1]));
  }
  map.children = std::move(own);
}

std::string cure_for_syntax(const Span& span) {
  if (span.file->line_at(span.offset).find('\t') != std::string_view::npos)
    return "indent with blanks, not tabs";
  if (const size_t at = span.file->text().rfind("\xC2\xA0", span.offset + 1); at != std::string::npos) {
    return fmt::format("line {} has a no-break space, as text copied from a page does: type a plain blank",
                       span.file->line_of(at));
  }
  return "check the indentation, brackets and quotes on this line and the one before";
}

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(Source source) : source_(std::move(source)) {}

  std::vector<YamlNode> documents;

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp finds an endless run of empty documents at a stray comma.
    if (mark.pos == last_document_)
      refuse(at(mark, 1), "the file is not valid YAML: unexpected character",
             "remove it, or put the text in quotes");
    last_document_ = mark.pos;
    anchors_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // The mark of a value that was left out is that of whatever follows it.
    const bool is_value =
        !open_.empty() && open_.back().node.kind == Kind::map && open_.back().node.children.size() % 2 == 1;
    const std::string_view word = at(mark, 4).text();
    const Span key = is_value ? open_.back().node.children.back().span : Span{};
    const bool typed = equal_ignoring_case(word, "null") && (!is_value || key.line() == at(mark, 0).line());
    add({Kind::empty, typed ? std::string(word) : "", typed ? at(mark, 4) : key.or_else(at(mark, 0))},
        anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    add({Kind::scalar, value, at(mark, written_length(at(mark, std::string::npos).text(), value))}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) refuse(at(mark, 1), "this alias refers to itself", "write the value out");
    add(copy_of(found->second, open_.size(), at(mark, 1)), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  [[nodiscard]] Span at(const YAML::Mark& mark, size_t length) const {
    return {source_, std::min<size_t>(std::max(mark.pos, 0), source_->text().size()), length};
  }

 private:
  struct Open {
    YamlNode node;
    YAML::anchor_t anchor;
  };

  YamlNode copy_of(const YamlNode& node, size_t depth, const Span& where) {
    check_depth(depth, where);
    aliased_bytes_ += sizeof node + node.text.size();
    if (aliased_bytes_ > kMaxYamlAliasedBytes) {
      refuse(where,
             fmt::format("aliases expand to more than the limit of {}", format_bytes(kMaxYamlAliasedBytes)),
             "use fewer aliases");
    }
    YamlNode copy{node.kind, node.text, node.span};
    for (const YamlNode& child : node.children) copy.children.push_back(copy_of(child, depth + 1, where));
    return copy;
  }

  void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    check_depth(open_.size(), at(mark, 1));
    open_.push_back({{kind, "", at(mark, 1)}, anchor});
  }

  void close() {
    auto [node, anchor] = std::move(open_.back());
    open_.pop_back();
    size_t end =
        node.children.empty() ? node.span.end() : std::max(node.span.end(), node.children.back().span.end());
    if (node.span.text() == "{" || node.span.text() == "[") {
      const size_t bracket = source_->text().find_first_not_of(" \t\r\n,", end);
      if (bracket != std::string::npos &&
          (source_->text()[bracket] == '}' || source_->text()[bracket] == ']'))
        end = bracket + 1;
    }
    node.span.length = end - node.span.offset;
    const auto merges = [](const YamlNode& child) { return child.text == "<<"; };
    if (node.kind == Kind::map && std::any_of(node.children.begin(), node.children.end(), merges))
      merge_maps(node);
    add(std::move(node), anchor);
  }

  void add(YamlNode node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = copy_of(node, 0, node.span);
    if (!open_.empty()) {
      open_.back().node.children.push_back(std::move(node));
    } else if (node.kind != Kind::empty) {
      documents.push_back(std::move(node));
    }
  }

  Source source_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  size_t aliased_bytes_ = 0;
  int last_document_ = -1;
};

}  // namespace

std::vector<YamlNode> parse_yaml(const Source& source) {
  if (source->text().size() > kMaxYamlBytes) {
    refuse({source, 0, 1},
           fmt::format("the file is larger than the limit of {} for YAML", format_bytes(kMaxYamlBytes)),
           "check that this is the right file; long lists of split keys belong in `splits: {file: ...}`");
  }
  Source text = as_utf8(source);
  // YAML allows a lone CR as a line end, and yaml-cpp does not.
  if (text->text().find('\n') == std::string::npos)
    text = make_source(text->path(), replace_all(text->text(), "\r", "\n"));
  // yaml-cpp takes in every open bracket before it reports the first, at 240 bytes each.
  size_t open = 0;
  for (const char& c : text->text()) {
    if ((c == ']' || c == '}') && open > 0) --open;
    if ((c == '[' || c == '{') && ++open > kMaxOpenBrackets)
      check_depth(open, {text, static_cast<size_t>(&c - text->text().data()), 1});
  }
  TreeBuilder builder(text);
  std::istringstream stream(text->text());
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const Span span = builder.at(error.mark, 1);
    refuse(span, "the file is not valid YAML: " + error.msg, cure_for_syntax(span));
  }
  return std::move(builder.documents);
}

std::string yaml_scalar(std::string_view text) {
  // Plain only where every YAML reader takes it as a string.
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '/' || c == '-' || c == ':';
  };
  static const std::set<std::string> reserved{"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
  if (!text.empty() && (is_letter(text[0]) || text[0] == '_') && !text.ends_with(':') &&
      std::all_of(text.begin(), text.end(), is_plain) && !reserved.contains(to_lower(text))) {
    return std::string(text);
  }
  if (printable(text) == text) return "'" + replace_all(text, "'", "''") + "'";
  std::string quoted = "\"";
  for (const char c : text) {
    const bool control = static_cast<unsigned char>(c) < ' ' || c == '\x7F';
    quoted += control                 ? fmt::format("\\x{:02X}", c)
              : c == '"' || c == '\\' ? std::string{'\\', c}
                                      : std::string{c};
  }
  return quoted + '"';
}

}  // namespace hbplan
