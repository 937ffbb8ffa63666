#include "key/parts/field_part.h"

#include <algorithm>

#include "base/units.h"

namespace hbplan {

int64_t FieldPart::minuend() const {
  return from.value_or(is_binary() ? codec().greatest : 9'999'999'999'999);
}

size_t FieldPart::padded_width() const {
  return pad.value_or(descending && !is_binary() ? std::to_string(minuend()).size() : 0);
}

int64_t FieldPart::number_for(int64_t value) const {
  if (truncate_ms > 0) value = floor_divide(value, truncate_ms) * truncate_ms;
  if (format) value = parse_integer(format->format(value)).value_or(0);
  if (unit == TimeUnit::s) value = floor_divide(value, 1000);
  const uint64_t scaled = static_cast<uint64_t>(value) * (unit == TimeUnit::us ? 1000 : 1);
  return static_cast<int64_t>(descending ? static_cast<uint64_t>(minuend()) - scaled : scaled);
}

int64_t FieldPart::resolution_ms() const {
  return std::max({truncate_ms, format ? format->resolution_ms() : 1, unit == TimeUnit::s ? kSecondMs : 1});
}

Width FieldPart::width(const Fields& all) const {
  const Field& source = all[field];
  if (is_binary()) return Width::exactly(codec().width);
  if (pad.value_or(0) > 0) return Width::exactly(*pad);
  if (prints_date()) {
    const size_t most = format->max_width();
    return {format->has_fixed_width() ? most : format->format(0).size(), most, most};
  }
  if (source.type == FieldType::time) {
    const auto width_at = [&](int64_t time) {
      return std::max(padded_width(), std::to_string(number_for(time)).size());
    };
    const size_t today = width_at(kPresentDayMs), earliest = width_at(source.min.value_or(kPresentDayMs));
    const bool passes_zero = !descending && source.min.value_or(0) < 0;
    return {passes_zero ? 1 : std::min(today, earliest), std::max(today, earliest), today};
  }
  if (!descending) return {source.shortest_text(), source.longest_text(), source.typical_text()};
  const size_t digits = std::to_string(minuend()).size();
  return {std::max<size_t>(padded_width(), 1), digits, digits};
}

std::string FieldPart::describe(const Fields& all) const {
  std::string text = all[field].name;
  if (truncate_ms > 0) text += " per " + format_duration(truncate_ms);
  if (format) text += " as " + format->text();
  if (unit != TimeUnit::ms) text += fmt::format(" in {}", name_of(unit));
  if (descending) text += " desc";
  if (is_binary()) text += fmt::format(" {}", name_of(encoding));
  if (pad.value_or(0) > 0) text += fmt::format(" pad {}", *pad);
  return reverse ? fmt::format("reverse({})", text) : text;
}

FieldPart FieldPart::with_defaults() const {
  FieldPart part = *this;
  part.pad = padded_width();
  part.from = descending ? minuend() : 0;
  return part;
}

}  // namespace hbplan
