#include "key/field.h"

#include <algorithm>

namespace hbplan {
namespace {

constexpr size_t kEpochMsDigits = 13;
constexpr size_t kUuidLength = 36;

size_t digits_of(int64_t value) { return std::to_string(value).size(); }

bool is_shorter(const std::string& a, const std::string& b) { return a.size() < b.size(); }

}  // namespace

std::optional<double> Field::cardinality() const {
  if (distinct) return *distinct;
  if (!values.empty()) return values.size();
  if (type == FieldType::integer && min && max)
    return static_cast<double>(*max) - static_cast<double>(*min) + 1;
  return std::nullopt;
}

size_t Field::shortest_text() const {
  if (!values.empty()) return std::min_element(values.begin(), values.end(), is_shorter)->size();
  if (type == FieldType::time) return min ? digits_of(std::max<int64_t>(*min, 0)) : kEpochMsDigits;
  if (type == FieldType::integer && min && *min >= 0) return digits_of(*min);
  if (alphabet == Alphabet::uuid) return prefix.size() + kUuidLength;
  return min_length.value_or(type == FieldType::string ? prefix.size() : 1);
}

std::optional<size_t> Field::longest_text() const {
  if (!values.empty()) return std::max_element(values.begin(), values.end(), is_shorter)->size();
  if (type == FieldType::time) return kEpochMsDigits;
  if (type == FieldType::integer && max) return std::max(digits_of(*max), digits_of(min.value_or(0)));
  if (alphabet == Alphabet::uuid) return shortest_text();
  return max_length;
}

size_t Field::typical_text() const {
  const std::optional<size_t> longest = longest_text();
  if (!longest) return std::max(shortest_text(), type == FieldType::string ? prefix.size() + 12 : 8);
  // Most numbers of a range are as wide as its end.
  return is_number() ? *longest : (shortest_text() + *longest + 1) / 2;
}

std::optional<FieldId> find_field(const Fields& fields, std::string_view name) {
  const auto found =
      std::find_if(fields.begin(), fields.end(), [&](const Field& f) { return f.name == name; });
  if (found == fields.end()) return std::nullopt;
  return found - fields.begin();
}

std::vector<std::string_view> field_names(const Fields& fields) {
  std::vector<std::string_view> names;
  for (const Field& field : fields) names.push_back(field.name);
  return names;
}

std::string join_names(const std::vector<FieldId>& ids, const Fields& fields) {
  std::vector<std::string_view> names;
  for (const FieldId id : ids) names.push_back(fields[id].name);
  return join(names, ", ");
}

}  // namespace hbplan
