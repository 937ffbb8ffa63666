#include "base/template.h"

#include <kainjow/mustache.hpp>
#include <stdexcept>

#include "base/resources.h"
#include "base/text.h"

namespace hbplan {
namespace {

using Data = kainjow::mustache::data;

// The mustache library drops or keeps the line breaks near a section by rules of its own, so it is given
// none. A line that holds only a section's tag loses its break. Every other line ends in this character,
// which becomes a line break again after rendering.
constexpr std::string_view kHiddenBreak = "\x01";

std::string hide_breaks(std::string_view source) {
  std::string hidden;
  for (const std::string_view line : split(trim(source), '\n')) {
    const bool is_section = line.starts_with("{{#") || line.starts_with("{{^") || line.starts_with("{{/");
    hidden.append(line).append(is_section && line.find("}}") + 2 == line.size() ? "" : kHiddenBreak);
  }
  return hidden;
}

Data to_data(const View& view) {  // NOLINT(misc-no-recursion): views are a few levels deep.
  Data data;
  for (const auto& [name, text] : view.texts) data.set(name, text.empty() ? Data(false) : Data(text));
  for (size_t i = 0; i < view.lists.size(); ++i) {
    Data items(Data::type::list);
    for (const View& item : view.lists[i]) items.push_back(to_data(item));
    data.set(view.list_names[i], items);
  }
  for (size_t i = 0; i < view.groups.size(); ++i) data.set(view.group_names[i], to_data(view.groups[i]));
  return data;
}

}  // namespace

View& View::set(std::string name, std::string text) {
  texts.emplace_back(std::move(name), std::move(text));
  return *this;
}

View& View::set(std::string name, std::vector<View> items) {
  list_names.push_back(std::move(name));
  lists.push_back(std::move(items));
  return *this;
}

View& View::group(std::string name, View members) {
  group_names.push_back(std::move(name));
  groups.push_back(std::move(members));
  return *this;
}

std::string render(std::string_view path, const View& view, const Escape& escape) {
  kainjow::mustache::mustache page(hide_breaks(resource(path)));
  page.set_custom_escape(escape);
  const std::string text = page.render(to_data(view));
  if (!page.is_valid()) throw std::logic_error(page.error_message());
  return replace_all(text, kHiddenBreak, "\n");
}

}  // namespace hbplan
