#include "model/typed_settings.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "base/text.h"
#include "base/units.h"
#include "model/names.h"

namespace hbplan {
namespace {

using Type = KnownSetting::Type;
using Range = KnownSetting::Range;

constexpr Range from(double least) { return {least, std::numeric_limits<double>::max()}; }
constexpr Range zero_or_from(double least) { return {least, from(least).most, true}; }
// Outside these, compactions all but stop, or rewrite everything at each flush. The least number of
// files never passes any harmless `compaction.max` and `blockingStoreFiles`, so that no pair of them
// conflicts.
constexpr Range kFilesToCompact{2, 3}, kRatio{0.5, 10};
constexpr Range kShare{0, 1}, kHour{-1, 23}, kKeyLength{1, 32767}, kAnyText{};

// Java's parseDouble takes a type suffix too.
std::optional<double> java_real(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const std::string rest = to_lower(end);
  return end != text.c_str() && (rest.empty() || rest == "f" || rest == "d") ? std::optional(number)
                                                                             : std::nullopt;
}

}  // namespace

std::span<const KnownSetting> known_settings() {
  using enum Type;
  constexpr HBaseVersion kFirst{1, 0};
  // clang-format off
  static const std::vector<KnownSetting> settings{
    {"hbase.cells.scanned.per.heartbeat.check", int64, from(1), {1, 1}},
    {"hbase.hregion.majorcompaction", int64, zero_or_from(86'400'000)},
    {"hbase.hregion.majorcompaction.jitter", real, kShare},
    {"hbase.hregion.max.filesize", int64, from(2 * kMiB)},
    {"hbase.hregion.max.filesize.jitter", real, kShare, {1, 1}},
    {"hbase.hregion.memstore.block.multiplier", int32, Range{2, 16}},
    {"hbase.hregion.memstore.flush.size", int64, from(kMiB)},
    {"hbase.hstore.blockingStoreFiles", int32, from(7)},
    {"hbase.hstore.compaction.date.tiered.incoming.window.min", int32, from(1), {1, 3}},
    {"hbase.hstore.compaction.date.tiered.max.storefile.age.millis", int64, from(1), {1, 3}},
    {"hbase.hstore.compaction.keep.seqId.period", int32, std::nullopt},
    {"hbase.hstore.compaction.kv.max", int32, Range{1, 1000}},
    {"hbase.hstore.compaction.max", int32, from(3)},
    {"hbase.hstore.compaction.max.size", int64, from(512 * kMiB)},
    {"hbase.hstore.compaction.max.size.offpeak", int64, from(512 * kMiB), {1, 1}},
    {"hbase.hstore.compaction.min", int32, kFilesToCompact},
    {"hbase.hstore.compaction.min.size", int64, Range{0, 1024 * kMiB}},
    {"hbase.hstore.compaction.ratio", real, kRatio},
    {"hbase.hstore.compaction.ratio.offpeak", real, kRatio},
    {"hbase.hstore.compaction.scanner.size.limit", int64, from(kMiB), {2, 6}},
    {"hbase.hstore.compactionThreshold", unchecked_integer, kFilesToCompact},
    {"hbase.hstore.defaultengine.compactionpolicy.class", class_name, std::nullopt},
    {"hbase.hstore.defaultengine.compactor.class", class_name, std::nullopt},
    {"hbase.hstore.defaultengine.storeflusher.class", class_name, std::nullopt},
    {"hbase.hstore.engine.class", class_name, std::nullopt},
    {"hbase.hstore.min.locality.to.skip.major.compact", real, kShare},
    {"hbase.hstore.open.and.close.threads.max", int32, Range{1, 32}},
    {"hbase.io.compress.zstd.level", unchecked_integer, Range{1, 22}, {2, 5}, true},
    {"hbase.offpeak.end.hour", int32, kHour},
    {"hbase.offpeak.start.hour", int32, kHour},
    {"hbase.region.replica.wait.for.primary.flush", unchecked_text, kAnyText, {1, 1}},
    {"hbase.regionserver.memstore.class", class_name, std::nullopt},
    {"hbase.regionserver.minibatch.size", int32, from(1), {2, 0}},
    {"hbase.regionserver.optionalcacheflushinterval", int32, zero_or_from(600'000)},
    {"hbase.regionserver.region.split.policy", unchecked_text, std::nullopt},
    {"hbase.regionserver.region.split_restriction.delimiter", unchecked_text, kAnyText, {2, 4}},
    {"hbase.regionserver.region.split_restriction.prefix_length", unchecked_integer, kKeyLength, {2, 4}},
    {"hbase.regionserver.region.split_restriction.type", unchecked_text, kAnyText, {2, 4}},
    {"hbase.server.compactchecker.interval.multiplier", int32, Range{1, 10'000}},
    {"hbase.server.keyvalue.maxsize", int64, std::nullopt, {1, 4}},
    {"hbase.storescanner.pread.max.bytes", int64, from(0), {2, 0}},
    {"hbase.table.sanity.checks", unchecked_text, std::nullopt},
    {"io.storefile.bloom.error.rate", unchecked_real, Range{0.0001, 0.5}, kFirst, true},
    {"DelimitedKeyPrefixRegionSplitPolicy.delimiter", unchecked_text, kAnyText},
    {"KeyPrefixRegionSplitPolicy.prefix_length", unchecked_integer, kKeyLength},
    {"RowPrefixBloomFilter.prefix_length", unchecked_integer, kKeyLength, {2, 2}, true},
  };
  // clang-format on
  return settings;
}

const KnownSetting* find_known_setting(std::string_view name) {
  const auto found = std::ranges::find(known_settings(), name, &KnownSetting::name);
  return found == known_settings().end() ? nullptr : &*found;
}

bool KnownSetting::is_harmless(std::string_view value) const {
  if (!harmless || type == Type::unchecked_text) return harmless.has_value();
  const std::optional<double> number = java_real(std::string(value));
  const std::optional<int64_t> whole = parse_integer(value);
  const bool has_type = type == Type::real || type == Type::unchecked_real ||
                        (whole && (type == Type::int64 || *whole == static_cast<int32_t>(*whole)));
  if (!has_type || !number) return false;
  return (harmless->least <= *number && *number <= harmless->most) || (harmless->or_zero && *number == 0);
}

std::optional<std::string_view> unmet_setting_type(const Setting& setting, HBaseVersion version) {
  const KnownSetting* known = find_known_setting(setting.name);
  // An empty value removes the setting.
  if (known == nullptr || known->type > Type::class_name || version < known->since || setting.value.empty())
    return std::nullopt;
  const std::string value(trim(setting.value));
  const auto unless = [](bool is_met, std::string_view type) {
    return is_met ? std::nullopt : std::optional(type);
  };
  if (known->type == Type::real) return unless(java_real(value).has_value(), "a number");
  if (known->type == Type::class_name)
    return unless(value.find('.') != std::string::npos, "a full class name");
  const std::optional<int64_t> number = parse_integer(value);
  if (!number) return "a whole number with no unit";
  if (setting.name.starts_with("hbase.hregion.memstore.") && *number <= 0) return "above 0";
  return unless(known->type == Type::int64 || *number == static_cast<int32_t>(*number), "at most 2147483647");
}

std::optional<std::string> setting_meant_by(std::string_view name) {
  for (const KnownSetting& known : known_settings()) {
    if (is_slip_for(name, known.name)) return std::string(known.name);
  }
  return std::nullopt;
}

}  // namespace hbplan
