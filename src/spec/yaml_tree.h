// YAML as a tree with a source span on every node. Scalars stay the text that was typed.
#pragma once

#include <string>
#include <vector>

#include "base/finding.h"

namespace hbplan {

struct YamlNode {
  enum class Kind { empty, scalar, list, map };

  Kind kind = Kind::empty;
  std::string text;
  Span span;
  // A list's items, or a map's keys and values in turn. Repeated keys are kept; `<<` is merged.
  std::vector<YamlNode> children;
};

inline constexpr size_t kMaxYamlBytes = size_t{8} << 20;
inline constexpr size_t kMaxYamlDepth = 32;
inline constexpr size_t kMaxYamlAliasedBytes = size_t{16} << 20;

// One node for each document that is not empty. Throws Error for bad syntax or input past a limit.
std::vector<YamlNode> parse_yaml(const Source& source);

// A scalar that reads back as `text`, quoted only where it has to be.
std::string yaml_scalar(std::string_view text);

}  // namespace hbplan
