// Fills in the mustache templates that are built into the binary.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hbplan {

// What a template can name. A section shows for text that is not empty, and once for each item of a list.
class View {
 public:
  View& set(std::string name, std::string text);
  View& set(std::string name, std::vector<View> items);
  View& flag(std::string name, bool value) { return set(std::move(name), value ? "true" : ""); }
  // The template names the members as {{name.member}}.
  View& group(std::string name, View members);

  std::vector<std::pair<std::string, std::string>> texts;
  std::vector<std::string> list_names;
  std::vector<std::vector<View>> lists;
  std::vector<std::string> group_names;
  std::vector<View> groups;
};

using Escape = std::function<std::string(std::string_view)>;

// `escape` is applied to each {{name}}, and not to {{{name}}}.
std::string render(std::string_view path, const View& view, const Escape& escape);

}  // namespace hbplan
