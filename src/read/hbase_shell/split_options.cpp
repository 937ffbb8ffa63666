#include "read/hbase_shell/split_options.h"

#include <filesystem>

#include "base/files.h"
#include "base/units.h"
#include "spec/splits_file.h"

namespace hbplan::hbase_shell {
namespace {

using Kind = Value::Kind;

void check_key(const Value& key, ShellStatement& statement) {
  const size_t count = statement.findings.size();
  const Span span = statement.span(key.place);
  // The character that `200.chr` makes is cut back to the byte that was meant.
  if (span.text().substr(0, 200).find(".chr") != std::string_view::npos) return;
  check_split_text(key.text, span, statement.findings);
  if (statement.findings.size() == count) return;
  Finding& finding = statement.findings.back();
  if (java_text(key.text) != key.text) {
    finding.message =
        fmt::format("this split key becomes `{}`: in double quotes Ruby makes a byte that is not UTF-8",
                    abbreviate(to_string_binary(to_bytes_binary(key.text))));
  }
  const std::string meant = "'" + to_string_binary(decode_escapes(key.text), "'") + "'";
  finding.help = fmt::format("write `{}`", abbreviate(meant, 200));
  const std::string_view written = span.text();
  if (written.find_first_of("'\"") == 0 && written.find_first_of("#$") == std::string_view::npos)
    finding.fix = Fix{.edits = {{span, meant}}, .risk = Fix::Risk::moves_split};
}

Splits listed_splits(const Value& list, ShellStatement& statement) {
  Splits splits{.kind = Splits::Kind::unknown};
  if (!statement.expect(list, Kind::array, "SPLITS")) return splits;
  const Values& items = list.collection->items;
  if (items.size() >= kMaxRegions) throw LimitExceeded();
  std::vector<SplitKey> keys;
  for (const Value& key : items) {
    if (!statement.expect(key, Kind::string, "a split key")) return splits;
    statement.heap.charge_for(key);
    // Keys made by one expression share its place, and one finding.
    if (statement.findings.empty() || statement.findings.back().span.offset != key.place.begin)
      check_key(key, statement);
    keys.push_back({to_bytes_binary(key.text), statement.span(key.place)});
  }
  return {.kind = keys.empty() ? Splits::Kind::none : Splits::Kind::keys, .keys = std::move(keys)};
}

Splits file_splits(const Value& name, ShellStatement& statement) {
  if (!statement.expect(name, Kind::string, "SPLITS_FILE")) return {.kind = Splits::Kind::unknown};
  std::string fault = "is neither beside the script nor in the working directory";
  for (const std::string& path : {path_beside(statement.source->path(), name.text), name.text}) {
    std::error_code ignored;
    if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) continue;
    try {
      statement.heap.charge(std::filesystem::file_size(path, ignored));
      std::vector<SplitKey> keys = read_splits_file(read_source(path), statement.findings);
      return {.kind = keys.empty() ? Splits::Kind::none : Splits::Kind::keys,
              .keys = std::move(keys),
              .file = name.text};
    } catch (const Error& error) {
      fault = fmt::format("was not read: {}", error.what());
    }
  }
  statement.report("not-understood", name.place,
                   fmt::format("the regions are unknown: `{}` {}", abbreviate(name.text), fault),
                   "put the file beside the script; the shell itself looks in its working directory");
  return {.kind = Splits::Kind::unknown};
}

Splits builtin(const Value& count, const Value& name, ShellStatement& statement) {
  constexpr std::string_view kPackage = "org.apache.hadoop.hbase.util.RegionSplitter$";
  const bool has_count = statement.expect(count, Kind::integer, "NUMREGIONS");
  if (!statement.expect(name, Kind::string, "SPLITALGO") || !has_count)
    return {.kind = Splits::Kind::unknown};
  const std::string simple = name.text.substr(name.text.starts_with(kPackage) ? kPackage.size() : 0);
  const std::optional<SplitAlgorithm> algorithm = from_name<SplitAlgorithm>(simple);
  if (count.number < 2 || count.number > INT32_MAX) {
    statement.refuse("bad-argument", count.place, "NUMREGIONS must be from 2 to 2147483647",
                     "for one region, leave out NUMREGIONS and SPLITALGO");
  } else if (count.number > kMaxRegions) {
    statement.report("not-understood", count.place,
                     fmt::format("more than {} are not read", format_count(kMaxRegions, "region")),
                     "use far fewer");
  } else if (algorithm && name_of(*algorithm) == simple) {
    return {.kind = Splits::Kind::algorithm,
            .regions = static_cast<int64_t>(count.number),
            .algorithm = *algorithm};
  } else if (simple.find('.') == std::string::npos || simple.starts_with("org.apache.hadoop.hbase.util.")) {
    statement.refuse("bad-argument", name.place,
                     fmt::format("`{}` is not a split algorithm", abbreviate(simple)),
                     suggest(simple.substr(simple.rfind('.') + 1), kNames<SplitAlgorithm>));
  } else {
    statement.report("not-understood", name.place,
                     fmt::format("the split keys cannot be known without running `{}`", abbreviate(simple)));
  }
  return {.kind = Splits::Kind::unknown};
}

}  // namespace

bool is_split_option(std::string_view key) {
  return key == "SPLITS" || key == "SPLITS_FILE" || key == "NUMREGIONS" || key == "SPLITALGO";
}

std::optional<Splits> read_split_options(Collection& hash, ShellStatement& statement) {
  const auto find = [&](const char* key) { return hash.find(Value::of_string(key)); };
  const Value *file = find("SPLITS_FILE"), *list = find("SPLITS"), *count = find("NUMREGIONS"),
              *name = find("SPLITALGO");
  const Value* chosen = file != nullptr ? file : list != nullptr ? list : count != nullptr ? count : name;
  if (chosen == nullptr) return std::nullopt;
  Splits splits;
  if (chosen == file || chosen == list) {
    splits = chosen == file ? file_splits(*file, statement) : listed_splits(*list, statement);
    for (const Value* other : {list, count != nullptr ? count : name}) {
      if (other == nullptr || other == chosen) continue;
      statement.report(
          "ignored-attribute", other->place,
          fmt::format("the shell ignores this, and splits by {}", chosen == file ? "SPLITS_FILE" : "SPLITS"),
          "give the splits in one way");
    }
  } else if (count == nullptr || name == nullptr) {
    statement.refuse(
        "bad-argument", chosen->place,
        count == nullptr ? "SPLITALGO needs NUMREGIONS beside it" : "NUMREGIONS needs SPLITALGO beside it",
        "give both in one hash, such as `{NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}`");
  } else {
    splits = builtin(*count, *name, statement);
  }
  splits.span = statement.span(chosen->place);
  return splits;
}

}  // namespace hbplan::hbase_shell
