// Typed reading of a YAML tree. A fault becomes a finding and a null result, and reading goes on,
// so that one run reports them all.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "key/bytes.h"
#include "spec/yaml_tree.h"

namespace hbplan {

class YamlSection;

// The value of one key. If the key was left out, every getter gives null or nothing, with no finding.
class YamlValue {
 public:
  static constexpr int64_t kLeast = std::numeric_limits<int64_t>::min();
  static constexpr int64_t kMost = std::numeric_limits<int64_t>::max();

  YamlValue(const YamlNode* key, const YamlNode* node, Findings& findings)
      : key_(key), node_(node), findings_(&findings) {}

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] bool is(YamlNode::Kind kind) const { return node_ != nullptr && node_->kind == kind; }
  [[nodiscard]] Span span() const { return node_ != nullptr ? node_->span : Span{}; }
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] Span name_span() const { return key_ != nullptr ? key_->span : span(); }

  [[nodiscard]] std::optional<std::string> text() const;
  // \xNN is that byte, in any kind of quotes.
  [[nodiscard]] std::optional<Bytes> bytes() const;
  [[nodiscard]] std::optional<bool> boolean() const;
  [[nodiscard]] std::optional<int64_t> integer(int64_t least = kLeast, int64_t most = kMost) const;
  [[nodiscard]] std::optional<double> number(double least = 0, double most = 1e18) const;
  [[nodiscard]] std::optional<int64_t> size(int64_t least = 1) const;
  [[nodiscard]] std::optional<int64_t> duration_ms(int64_t least = 1) const;
  // The position of the value among `names`, in any letter case.
  [[nodiscard]] std::optional<size_t> one_of(const std::vector<std::string_view>& names) const;
  template <typename Enum>
  [[nodiscard]] std::optional<Enum> choice() const {
    const std::optional<size_t> position = one_of(kNames<Enum>);
    return position ? std::optional(static_cast<Enum>(*position)) : std::nullopt;
  }

  // A single value counts as a list of one.
  [[nodiscard]] std::vector<YamlValue> items() const;
  // Of a map whose keys the user chooses. Repeated keys are reported and left out.
  [[nodiscard]] std::vector<YamlValue> entries() const;
  // Of a map with fixed keys. Those that `read` does not ask for are reported, with the nearest that it did.
  void section(const std::function<void(YamlSection&)>& read) const;

  // Reports a fault in this value.
  void reject(std::string message, std::string help, std::string rule = "bad-value") const;

 private:
  friend class YamlSection;
  [[nodiscard]] std::vector<YamlValue> entries(bool ignore_case) const;
  void expected(std::string_view what, std::string help) const;

  const YamlNode* key_;
  const YamlNode* node_;
  Findings* findings_;
};

class YamlSection {
 public:
  // In any letter case. `name` must outlive the section.
  YamlValue operator[](std::string_view name);
  // Also reports a key that is left out, unless a misspelling of it will be.
  YamlValue required(std::string_view name, std::string_view example);
  // If the key is here, reports it as unknown with this help text.
  void belongs_elsewhere(std::string_view name, std::string_view help);
  [[nodiscard]] const std::vector<YamlValue>& entries() const { return entries_; }

 private:
  friend class YamlValue;
  explicit YamlSection(const YamlValue& map) : map_(map), entries_(map.entries(true)) {}
  void report_unknown(const YamlValue& entry, std::string help) const;
  void report_the_rest() const;

  const YamlValue& map_;
  std::vector<YamlValue> entries_;
  std::vector<std::string_view> known_;
  std::vector<std::pair<std::string_view, std::string_view>> missing_;
};

}  // namespace hbplan
