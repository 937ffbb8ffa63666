#include "workload/generated_field.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace hbplan {
namespace {

constexpr uint64_t kCountless = uint64_t{1} << 62;
constexpr size_t kLongestValue = 10 * kMiB;
// So that a query by this field, where the spec does not count its values, finds some rows.
constexpr uint64_t kRecordsPerQueriedValue = 20;

// A rank below `count`, whose chance falls as (rank + 1) to the power -exponent. By Hörmann and Derflinger's
// rejection-inversion, which needs no table.
uint64_t draw_zipfian(uint64_t count, double exponent, Random& random) {
  const double power = std::abs(1 - exponent) < 1e-6 ? 1e-6 : 1 - exponent;
  const auto area = [power](double x) { return std::expm1(power * std::log(x)) / power; };
  const double low = area(1.5) - 1;
  const double high = area(static_cast<double>(count) + 0.5);
  while (true) {
    const double u = low + random.unit() * (high - low);
    const double rank =
        std::clamp(std::round(std::exp(std::log1p(power * u) / power)), 1.0, static_cast<double>(count));
    if (u >= area(rank + 0.5) - std::pow(rank, -exponent)) return static_cast<uint64_t>(rank) - 1;
  }
}

std::string_view symbols_of(Alphabet alphabet) {
  constexpr std::string_view kAll = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  switch (alphabet) {
    case Alphabet::digits: return kAll.substr(0, 10);
    case Alphabet::upper_hex: return kAll.substr(0, 16);
    case Alphabet::upper: return kAll.substr(10, 26);
    case Alphabet::letters: return kAll.substr(10);
    case Alphabet::alphanumeric: return kAll;
    case Alphabet::hex:
    case Alphabet::uuid: return "0123456789abcdef";
    case Alphabet::lower:
    case Alphabet::text: break;
  }
  return kAll.substr(36);
}

// Whether some query asks for a value of the field and expects many rows.
bool groups_rows(const Table& table, FieldId id) {
  return std::ranges::any_of(table.queries, [&](const Query& query) {
    const auto is_given = [&](FieldId field) { return std::ranges::count(query.equals, field) > 0; };
    const auto is_fixed = [&](const KeyPart& part) { return std::ranges::all_of(part.inputs(), is_given); };
    return is_given(id) && !std::ranges::all_of(table.row_key.parts, is_fixed);
  });
}

// What `row_bytes` leaves for each stored string whose length the spec does not give.
std::optional<size_t> share_of_row(const Table& table, FieldId id) {
  int64_t left = table.workload.row_bytes.value_or(0);
  int64_t takers = 0;
  bool takes = false;
  for (const Family& family : table.families) {
    for (const FieldId column : family.columns) {
      const Field& field = table.fields[column];
      if (field.type == FieldType::string && !field.longest_text() && !table.row_key.reads(column)) {
        ++takers;
        takes = takes || column == id;
      } else {
        left -= static_cast<int64_t>(field.typical_text());
      }
    }
  }
  return takes && left >= takers ? std::optional<size_t>(left / takers) : std::nullopt;
}

}  // namespace

GeneratedField::GeneratedField(const Table& table, FieldId id, uint64_t records, uint64_t seed)
    : field_(table.fields[id]),
      distribution_{id, field_.rises() ? Distribution::sequential : Distribution::uniform},
      records_(records),
      salt_(mix_bits(seed) + mix_bits(id + 1)) {
  const auto declared = std::ranges::find(table.workload.generate.fields, id, &FieldDistribution::field);
  if (declared != table.workload.generate.fields.end()) distribution_ = *declared;
  const bool is_time = field_.type == FieldType::time;
  is_arrival_ = table.workload.time == id || (is_time && distribution_.kind == Distribution::sequential);
  in_order_ = distribution_.kind == Distribution::sequential || distribution_.kind == Distribution::latest;

  constexpr int64_t kOpenRange = 1'000'000'000'000;
  constexpr int64_t kYear = 365 * kDayMs;
  const auto beside = [](int64_t bound, int64_t step) {
    return __builtin_add_overflow(bound, step, &step) ? bound : step;
  };
  if (is_time) {
    least_ = field_.min.value_or(field_.max.value_or(kGeneratedStart) - kYear);
  } else {
    least_ = field_.min.value_or(field_.max.value_or(1) > 0 ? 1 : beside(*field_.max, -kOpenRange));
  }
  most_ = field_.max.value_or(beside(least_, is_time ? kYear : kOpenRange - 2));
  longest_ = std::min(
      kLongestValue, field_.longest_text().value_or(share_of_row(table, id).value_or(field_.typical_text())));
  // A bare max_length is more often the usual length than a rare one.
  shortest_ = field_.min_length && field_.max_length ? field_.shortest_text() : longest_;
  fit_to_key(table.row_key, id);
  shortest_ = std::min(shortest_, longest_);

  const bool repeats =
      distribution_.kind != Distribution::uniform && distribution_.kind != Distribution::sequential;
  const double usual = groups_rows(table, id) && !in_order_ ? records / kRecordsPerQueriedValue + 1
                       : repeats                            ? records
                                                            : kCountless;
  const std::optional<double> known = field_.cardinality();
  count_ = static_cast<uint64_t>(std::min<double>(known.value_or(usual), kCountless));
  // A declared range bounds the values, but does not mean that each of them occurs.
  if (!field_.distinct && field_.values.empty()) count_ = std::min(count_, static_cast<uint64_t>(usual));
}

void GeneratedField::fit_to_key(const RowKey& key, FieldId id) {
  for (const KeyPart& each : key.parts) {
    const FieldPart* part = each.value_of(id);
    if (part == nullptr) continue;
    if (part->pad) longest_ = std::min(longest_, *part->pad);
    if (field_.type != FieldType::integer) continue;
    most_ = std::min(most_, part->codec().greatest);
    if (part->descending) most_ = std::min(most_, part->minuend());
    if (part->pad && *part->pad < 19 && !part->is_binary() && !part->descending) {
      most_ = std::min<int64_t>(most_, std::llround(std::pow(10.0L, *part->pad)) - 1);
    }
  }
  most_ = std::max(most_, least_);
}

uint64_t GeneratedField::draw(uint64_t record, Random& random) const {
  // The values that exist so far, where they come into use over the whole run.
  const auto so_far = static_cast<uint64_t>(__uint128_t{std::min(count_, records_)} * record / records_) + 1;
  switch (distribution_.kind) {
    case Distribution::sequential: return so_far - 1;
    case Distribution::zipfian: return draw_zipfian(count_, distribution_.exponent, random);
    case Distribution::latest: return so_far - 1 - draw_zipfian(so_far, distribution_.exponent, random);
    case Distribution::hotspot: {
      const auto hot = std::clamp<uint64_t>(
          std::llround(distribution_.hot_values * static_cast<double>(count_)), 1, count_);
      const bool is_hot = random.unit() < distribution_.hot_records || hot == count_;
      return is_hot ? random.below(hot) : hot + random.below(count_ - hot);
    }
    case Distribution::uniform: break;
  }
  return random.below(count_);
}

int64_t GeneratedField::integer(uint64_t number) const {
  const __uint128_t range = __uint128_t{static_cast<uint64_t>(most_) - static_cast<uint64_t>(least_)} + 1;
  // A prime stride visits each value of a small range once; a hash spreads a few values over a large one.
  constexpr uint64_t kPrime = 0xFFFFFFFFFFFFFFC5;
  const bool dense = range <= __uint128_t{count_} * 1000;
  const __uint128_t place = in_order_ ? number
                            : dense   ? __uint128_t{number} * kPrime + salt_
                                      : mix_bits(number + salt_);
  return static_cast<int64_t>(static_cast<uint64_t>(least_) + static_cast<uint64_t>(place % range));
}

void GeneratedField::spell_time(int64_t time, std::string& out) const {
  switch (field_.time_format) {
    case TimeFormat::epoch_ms: out += std::to_string(time); break;
    case TimeFormat::epoch_s: out += std::to_string(floor_divide(time, 1000)); break;
    case TimeFormat::epoch_us: out += std::to_string(time * 1000); break;
    case TimeFormat::pattern: out += field_.time_pattern->format(time); break;
    case TimeFormat::automatic:
    case TimeFormat::iso8601: out += format_time(time); break;
  }
}

void GeneratedField::spell_string(uint64_t number, std::string& out) const {
  Random random(number + salt_);
  const size_t length = in_order_ ? longest_ : shortest_ + random.below(longest_ - shortest_ + 1);
  const size_t start = out.size() + field_.prefix.size();
  const std::string_view symbols = symbols_of(field_.alphabet);
  out += field_.prefix;
  out.resize(start + length - std::min(length, field_.prefix.size()));
  for (size_t i = out.size(); i-- > start;) {
    const size_t place = i - start;
    if (field_.alphabet == Alphabet::uuid && (place == 8 || place == 13 || place == 18 || place == 23)) {
      out[i] = '-';
    } else {
      out[i] = symbols[in_order_ ? std::exchange(number, number / symbols.size()) % symbols.size()
                                 : random.below(symbols.size())];
    }
  }
}

void GeneratedField::spell(uint64_t number, int64_t arrival, std::string& out) const {
  if (!field_.values.empty()) {
    out += field_.values[number % field_.values.size()];
  } else if (field_.type == FieldType::time) {
    spell_time(is_arrival_ ? arrival : integer(number), out);
  } else if (field_.type == FieldType::integer) {
    out += std::to_string(is_arrival_ ? arrival : integer(number));
  } else if (field_.type == FieldType::floating) {
    const uint64_t cents = in_order_ ? number : mix_bits(number + salt_) % 1'000'000;
    out += fmt::format("{}.{:02}", cents / 100, cents % 100);
  } else {
    spell_string(number, out);
  }
}

}  // namespace hbplan
