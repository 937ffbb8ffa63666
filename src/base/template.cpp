#include "base/template.h"

#include <kainjow/mustache.hpp>
#include <stdexcept>

#include "base/resources.h"
#include "base/template_breaks.h"

namespace hbplan {
namespace {

using Data = kainjow::mustache::data;

Data to_data(const View& view) {  // NOLINT(misc-no-recursion): views are a few levels deep.
  Data data;
  for (const auto& [name, text] : view.texts) data.set(name, text.empty() ? Data(false) : Data(text));
  for (size_t i = 0; i < view.lists.size(); ++i) {
    Data items(Data::type::list);
    for (const View& item : view.lists[i]) items.push_back(to_data(item));
    data.set(view.list_names[i], items);
  }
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

std::string render(std::string_view path, const View& view, const Escape& escape) {
  kainjow::mustache::mustache page(hide_breaks(resource(path)));
  page.set_custom_escape(escape);
  const std::string text = page.render(to_data(view));
  if (!page.is_valid()) throw std::logic_error(page.error_message());
  return show_breaks(text);
}

}  // namespace hbplan
