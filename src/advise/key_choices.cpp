#include "advise/key_choices.h"

#include <algorithm>
#include <set>

#include "base/units.h"
#include "key/part_traits.h"
#include "plan/part_order.h"

namespace hbplan {
namespace {

constexpr size_t kMostOrders = 48;
constexpr size_t kMostPermuted = 3;
constexpr size_t kMostKeyFields = 24;
constexpr size_t kLongestPlainText = 64;  // As a mean.
constexpr size_t kLongestKeyText = 1024;
constexpr int64_t kFirstTimeOf13Digits = 1'000'000'000'000;
constexpr int64_t kMostBuckets = 1024;

using FieldIds = std::vector<FieldId>;

// The fields that lead the key, in order. The rest of the identity follows them.
struct Order {
  FieldIds given;                 // Those that some query knows.
  std::optional<FieldId> sorted;  // The one that it then ranges over or sorts by.

  auto operator<=>(const Order&) const = default;
};

struct Style {
  bool binary, descending, wide;
};

class Choices {
 public:
  Choices(const Table& table, const Profile& profile, const Identity& identity, int64_t regions)
      : table_(table), fields_(table.fields), profile_(profile), identity_(identity), regions_(regions) {}

  std::vector<RowKey> all() {
    for (const Order& order : orders()) {
      for (const bool wide : {true, false}) {
        for (const bool binary : {false, true}) {
          for (const bool descending : {false, true}) {
            if ((wide && identity_.qualifiers.empty()) || (descending && !is_wanted_descending(order.sorted)))
              continue;
            add_keys(order, {binary, descending, wide});
          }
        }
      }
    }
    return std::move(keys_);
  }

 private:
  [[nodiscard]] bool is_usable(FieldId field) const {
    return can_be_in_key(table_, profile_, field) &&
           (!identity_.is_closed || contains(identity_.fields, field));
  }

  [[nodiscard]] bool is_wanted_descending(std::optional<FieldId> field) const {
    return field && fields_[*field].is_number() &&
           std::ranges::any_of(table_.queries, [&](const Query& query) {
             return query.order && query.order->field == field && query.order->descending;
           });
  }

  [[nodiscard]] bool is_sorted_by(FieldId field) const {
    return std::ranges::any_of(table_.queries, [&](const Query& query) {
      return query.range == field || (query.order && query.order->field == field);
    });
  }

  [[nodiscard]] std::vector<Order> orders() const {
    std::vector<Order> orders;
    const auto add = [&](const Order& order) {
      if (orders.size() < kMostOrders && std::ranges::count(orders, order) == 0) orders.push_back(order);
    };
    for (const Query& query : table_.queries) {
      std::set<FieldId> usable;
      for (const FieldId field : query.equals) {
        if (is_usable(field) && usable.size() < kMostKeyFields) usable.insert(field);
      }
      FieldIds given(usable.begin(), usable.end());
      // Where there are too many to permute, those that most queries know come first.
      std::ranges::stable_sort(given, std::greater(), [&](FieldId field) {
        return std::ranges::count_if(table_.queries,
                                     [&](const Query& other) { return contains(other.equals, field); });
      });
      const FieldIds first = given;
      do {
        bool sorts = false;
        for (const auto field :
             {query.range, query.order ? std::optional(query.order->field) : std::nullopt}) {
          if (!field || !is_usable(*field) || contains(given, *field) ||
              fields_[*field].type == FieldType::floating)
            continue;
          add({given, field});
          sorts = true;
        }
        if (!sorts && !given.empty()) add({given, std::nullopt});
        std::next_permutation(given.begin(), given.end());
      } while (given.size() <= kMostPermuted && given != first);
    }
    if (orders.empty()) add({{identity_.fields[0]}, std::nullopt});
    return orders;
  }

  // Where writes are updates, the time bucket in the spec's own key says which ones replace each other, so it
  // is kept.
  [[nodiscard]] const FieldPart* own_bucket(FieldId field) const {
    const FieldPart* finest = nullptr;
    for (const KeyPart& part : table_.row_key.parts) {
      const FieldPart* value = part.value_of(field);
      if (value == nullptr) continue;
      if (finest == nullptr || value->resolution_ms() < finest->resolution_ms()) finest = value;
    }
    return identity_.is_closed && finest != nullptr && !keeps_precision(*finest, fields_) ? finest : nullptr;
  }

  static NumberEncoding binary_encoding(const Field& field, int64_t least, int64_t greatest,
                                        bool must_ascend) {
    if (field.type != FieldType::time && least >= 0 && field.max && greatest <= INT32_MAX)
      return NumberEncoding::int32;
    return least < 0 && must_ascend ? NumberEncoding::ordered_int64 : NumberEncoding::int64;
  }

  // Digits sort as numbers only if there are always as many.
  static void fix_width(FieldPart& part, size_t digits) {
    if (part.descending) {
      part.from = parse_integer(std::string(digits, '9'));
    } else {
      part.pad = digits;
    }
  }

  [[nodiscard]] FieldPart part_for(FieldId id, bool binary, bool descending) const {
    if (const FieldPart* bucket = own_bucket(id)) return *bucket;
    const Field& field = fields_[id];
    FieldPart part{.field = id, .descending = descending};
    if (!field.is_number()) return part;
    const int64_t least = std::min(profile_.field(id).least, field.min.value_or(INT64_MAX));
    const int64_t greatest = std::max(profile_.field(id).greatest, field.max.value_or(0));
    const bool is_time = field.type == FieldType::time;
    if (field.time_format == TimeFormat::epoch_us) part.unit = TimeUnit::us;
    // Room for a hundredfold growth, unless the spec sets a limit.
    const size_t digits = std::to_string(greatest).size() + (field.max == greatest ? 0 : 2);
    const bool needs_order = is_sorted_by(id);
    if (binary ||
        (needs_order && (least < (is_time ? kFirstTimeOf13Digits : 0) || (descending && digits > 18)))) {
      part.encoding = binary_encoding(field, least, greatest, needs_order && !descending);
    } else if (is_time) {
      if (descending && part.unit == TimeUnit::us) part.from = 9'999'999'999'999'999;
    } else if (needs_order) {
      fix_width(part, std::min<size_t>(field.max == greatest ? digits : std::max<size_t>(digits, 10), 19));
    }
    return part;
  }

  // A byte that no text of the key holds; 0 if some text must sort.
  [[nodiscard]] Bytes separator_for(const FieldIds& fields) const {
    std::bitset<256> held;
    bool sorts_text = false;
    for (const FieldId id : fields) {
      held |= profile_.field(id).bytes;
      sorts_text |= !fields_[id].is_number() && is_sorted_by(id);
    }
    const Bytes own = table_.row_key.separator.size() == 1 ? table_.row_key.separator : "";
    for (const char byte : sorts_text ? "" : own + "_|#") {
      if (!held[static_cast<uint8_t>(byte)] && !is_digit(byte) && !is_letter(byte) && byte != '-')
        return {byte};
    }
    return {'\0'};
  }

  [[nodiscard]] bool is_bulky(FieldId field) const {
    return profile_.field(field).mean_bytes > kLongestPlainText ||
           profile_.field(field).longest > kLongestKeyText;
  }

  [[nodiscard]] KeyPart hash_of(const FieldIds& fields, const Style& style, size_t bytes) const {
    return {HashPart{fields, bytes > 4 ? HashAlgorithm::xxhash64 : HashAlgorithm::murmur3,
                     style.binary ? HashEncoding::raw : HashEncoding::hex, style.binary ? bytes : 2 * bytes}};
  }

  [[nodiscard]] static KeyPart salt_of(const FieldIds& fields, const Style& style, int64_t buckets) {
    return {
        SaltPart{.fields = fields,
                 .buckets = static_cast<int32_t>(buckets),
                 .encoding = style.binary && buckets <= 256 ? SaltEncoding::byte : SaltEncoding::decimal}};
  }

  // Long text and floats only tell records apart, which a hash of them does as well.
  [[nodiscard]] std::vector<KeyPart> body_of(const Order& order, const FieldIds& fields,
                                             const Style& style) const {
    std::vector<KeyPart> parts;
    FieldIds hashed;
    for (const FieldId field : fields) {
      const bool leads = contains(order.given, field) || order.sorted == field;
      if (leads && is_bulky(field)) {
        parts.push_back(hash_of({field}, style, 8));
      } else if (!leads && (is_bulky(field) || fields_[field].type == FieldType::floating ||
                            parts.size() >= kMostKeyFields)) {
        hashed.push_back(field);
      } else {
        parts.push_back({part_for(field, style.binary, style.descending && order.sorted == field)});
      }
    }
    if (!hashed.empty())
      parts.push_back(hash_of(hashed, style,
                              std::ranges::any_of(hashed, [&](FieldId id) { return is_bulky(id); }) ? 8 : 4));
    return parts;
  }

  // Numbers of buckets that are a divisor or a multiple of the number of regions, so that all regions are
  // equal.
  [[nodiscard]] std::vector<int64_t> bucket_counts() const {
    std::vector<int64_t> counts;
    for (int64_t count = 2; count <= std::min(regions_, kMostBuckets); ++count) {
      const bool is_new = counts.empty() || 2 * count >= 3 * counts.back();
      if (regions_ % count == 0 && (is_new || count == regions_)) counts.push_back(count);
    }
    if (regions_ > kMostBuckets && (counts.empty() || counts.back() < kMostBuckets / 2))
      counts.push_back(kMostBuckets);
    return counts;
  }

  // What a hash may read and still let the reader find its rows: the first given field, the first two, and so
  // on.
  [[nodiscard]] std::vector<FieldIds> leads_of(const Order& order) const {
    std::vector<FieldIds> leads;
    for (size_t count = 1; count <= order.given.size() && own_bucket(order.given[count - 1]) == nullptr;
         ++count)
      leads.emplace_back(order.given.begin(), order.given.begin() + static_cast<std::ptrdiff_t>(count));
    return leads;
  }

  // What a salt may read to divide the writes of one given value: each other field, or all of them.
  static std::vector<FieldIds> spreaders_of(const Order& order, const FieldIds& fields) {
    std::vector<FieldIds> spreaders;
    for (const FieldId field : fields) {
      if (!contains(order.given, field) && spreaders.size() < kMostPermuted) spreaders.push_back({field});
    }
    if (fields.size() > std::max<size_t>(order.given.size(), 1)) spreaders.push_back(fields);
    return spreaders;
  }

  // A salt alone, or before a hash of each lead.
  [[nodiscard]] std::vector<std::vector<KeyPart>> salted_prefixes(const std::vector<FieldIds>& spreaders,
                                                                  const std::vector<FieldIds>& leads,
                                                                  const Style& style,
                                                                  size_t hash_bytes) const {
    std::vector<std::vector<KeyPart>> prefixes;
    const std::vector<int64_t> counts = bucket_counts();
    for (const FieldIds& spreader : spreaders) {
      for (const int64_t buckets : counts) {
        if (buckets == counts.back()) {
          prefixes.push_back({salt_of(spreader, style, buckets)});
          if (buckets >= regions_) continue;
        }
        for (const FieldIds& lead : leads)
          prefixes.push_back({salt_of(spreader, style, buckets), hash_of(lead, style, hash_bytes)});
      }
    }
    return prefixes;
  }

  void add_keys(const Order& order, const Style& style) {
    FieldIds fields = order.given;
    if (order.sorted) fields.push_back(*order.sorted);
    for (const FieldId field : identity_.fields) {
      if (!contains(fields, field) && !(style.wide && contains(identity_.qualifiers, field)))
        fields.push_back(field);
    }
    const std::vector<KeyPart> body = body_of(order, fields, style);
    const Bytes separator = separator_for(fields);
    const auto add = [&](std::vector<KeyPart> parts, const std::vector<KeyPart>& rest) {
      parts.insert(parts.end(), rest.begin(), rest.end());
      add_key(parts, style, separator);
    };
    add({}, body);

    // A hash reads a field's whole value, which would separate records that a time bucket puts in one row.
    std::erase_if(fields, [&](FieldId field) { return own_bucket(field) != nullptr; });
    const size_t hash_bytes = regions_ > 1024 ? 3 : 2;
    const std::vector<FieldIds> leads = leads_of(order);

    const FieldPart* first = body[0].value();
    if (!leads.empty() && first != nullptr && fields_[first->field].type == FieldType::integer &&
        !style.binary && !first->is_binary()) {
      std::vector<KeyPart> reversed = body;
      FieldPart backwards = *first;
      backwards.reverse = true;
      reversed[0] = {backwards};
      add({}, reversed);
    }
    for (const FieldIds& lead : leads) add({hash_of(lead, style, hash_bytes)}, body);
    for (const std::vector<KeyPart>& prefix :
         salted_prefixes(spreaders_of(order, fields), leads, style, hash_bytes))
      add(prefix, body);
    if (leads.empty() && !fields.empty()) add({hash_of(fields, style, hash_bytes)}, body);

    // A time bucket ahead of the given fields serves ranges both with and without them.
    if (leads.empty() || !order.sorted || fields_[*order.sorted].type != FieldType::time) return;
    for (const std::string_view pattern : {"yyyyMMddHH", "yyyyMMdd"}) {
      const FieldPart bucket{.field = *order.sorted, .format = TimePattern::compile(pattern)};
      if (own_bucket(bucket.field) == nullptr)
        add({salt_of(leads.back(), style, bucket_counts().back()), {bucket}}, body);
    }
  }

  // In a binary key only text needs an end marker.
  void add_key(const std::vector<KeyPart>& parts, const Style& style, const Bytes& separator) {
    RowKey key{.separator = style.binary || parts.size() == 1 ? "" : separator};
    for (const KeyPart& part : parts) {
      key.parts.push_back(part);
      const FieldPart* value = part.value();
      if (style.binary && value != nullptr && !value->is_binary() && !value->format && &part != &parts.back())
        key.parts.push_back({LiteralPart{{'\0'}}});
    }
    // HBase refuses an empty key.
    const FieldPart* only = parts.size() == 1 ? parts[0].value() : nullptr;
    if (only != nullptr && profile_.field(only->field).shortest == 0)
      key.parts.push_back({LiteralPart{separator}});
    if (!style.binary || is_binary(key)) keys_.push_back(std::move(key));
  }

  const Table& table_;
  const Fields& fields_;
  const Profile& profile_;
  const Identity& identity_;
  int64_t regions_;
  std::vector<RowKey> keys_;
};

}  // namespace

bool is_binary(const RowKey& key) {
  return std::ranges::any_of(key.parts, [](const KeyPart& part) { return part.facts().is_binary; });
}

std::vector<RowKey> key_choices(const Table& table, const Profile& profile, const Identity& identity,
                                int64_t regions) {
  return Choices(table, profile, identity, regions).all();
}

}  // namespace hbplan
