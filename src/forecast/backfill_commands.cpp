#include "forecast/backfill_commands.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "base/units.h"

namespace hbplan {
namespace {

// ImportTsv has no quoting, so the byte between its columns must be one that the data does not hold.
struct Separator {
  char byte;
  std::string_view name;
};
constexpr auto kSeparators = std::to_array<Separator>(
    {{'\t', "tab"}, {'\x01', "\\x01"}, {'\x1F', "\\x1F"}, {'\x1E', "\\x1E"}, {'|', "|"}});

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("_-.,:/=").find(c) != std::string_view::npos;
  };
  return std::ranges::all_of(text, is_plain) ? std::string(text)
                                             : "'" + replace_all(text, "'", "'\\''") + "'";
}

// A sample cannot show that a byte never occurs in a binary number or a hash.
ByteSet bytes_that_keys_may_hold(const Table& table) {
  ByteSet bytes;
  for (const KeyPart& part : table.row_key.parts) {
    if (part.facts().is_binary) bytes |= part.bytes_held(table.fields);
  }
  return bytes;
}

ByteSet bytes_in_data(const Table& table, const CellLayout& layout, const Excerpt& excerpt) {
  ByteSet bytes = bytes_that_keys_may_hold(table);
  const auto add = [&](std::string_view text) {
    for (const unsigned char byte : text) bytes[byte] = true;
  };
  for (const Excerpt::Entry& entry : excerpt.entries()) {
    add(entry.key);
    for (const CellLayout::Slot& slot : layout.slots())
      add(excerpt.records().columns[slot.field].text[entry.record]);
  }
  return bytes;
}

// Ends a record whose data holds line breaks. Hadoop stores a job's settings as XML, which has no control
// characters. With the line break in it, a file that lacks the marks or the breaks fails the job. A mark that
// the data holds would cut a record in two, so it gets a number that is longer than any there.
std::string record_mark(const CellLayout& layout, const Excerpt& excerpt) {
  constexpr std::string_view kStart = "<EOR";
  size_t digits = 0;
  const auto avoid = [&](std::string_view text) {
    for (size_t at = text.find(kStart); at != std::string_view::npos; at = text.find(kStart, at + 1)) {
      const std::string_view rest = text.substr(at + kStart.size());
      digits = std::max(digits, 1 + std::min(rest.find_first_not_of('1'), rest.size()));
    }
  };
  for (const Excerpt::Entry& entry : excerpt.entries()) {
    avoid(entry.key);
    for (const CellLayout::Slot& slot : layout.slots())
      avoid(excerpt.records().columns[slot.field].text[entry.record]);
  }
  return fmt::format("{}{}>", kStart, std::string(digits, '1'));
}

bool repeats_a_key(const Excerpt& excerpt) {
  std::unordered_set<std::string_view> keys;
  return !std::ranges::all_of(excerpt.entries(),
                              [&](const auto& entry) { return keys.insert(entry.key).second; });
}

std::string describe_timestamp(const Table& table) {
  const FieldPart& part = table.workload.timestamp->value;
  const Field& field = table.fields[part.field];
  std::string text = field.name;
  if (part.truncate_ms > 0) text += " rounded down to " + format_duration(part.truncate_ms);
  if (part.format) {
    text += " as the digits of " + part.format->text();
  } else if (field.type == FieldType::time) {
    text += part.unit == TimeUnit::us  ? " in epoch microseconds"
            : part.unit == TimeUnit::s ? " in epoch seconds"
                                       : " in epoch milliseconds";
  }
  return part.descending ? fmt::format("{} minus {}", part.minuend(), text) : text;
}

// The time of the load is not taken from the clock, so that a report can be repeated. The load cannot come
// before the newest record, nor before this program was written.
std::vector<int64_t> least_ages(const Table& table, const Excerpt& excerpt) {
  constexpr int64_t kEarliestLoad = 1'767'225'600'000;  // 2026-01-01
  const FieldPart& stamp = table.workload.timestamp->value;
  const FieldId clock = table.workload.time.value_or(stamp.field);
  const auto number = [&](FieldId field, const Excerpt::Entry& entry) {
    return std::clamp(excerpt.records().columns[field].number[entry.record], kEarliestTime, kLatestTime);
  };
  int64_t load = kEarliestLoad;
  if (table.fields[clock].type == FieldType::time) {
    for (const Excerpt::Entry& entry : excerpt.entries()) load = std::max(load, number(clock, entry));
  }
  std::vector<int64_t> ages;
  for (const Excerpt::Entry& entry : excerpt.entries()) ages.push_back(load - number(stamp.field, entry));
  return ages;
}

// ImportTsv cuts the list of columns at commas and trims each name, and Hadoop expands ${...} in it.
bool can_be_listed(std::string_view column) {
  return printable(column) == column && trim(column) == column &&
         column.find_first_of(",\t") == std::string_view::npos && column.find("${") == std::string_view::npos;
}

// Returns why ImportTsv cannot load the table; empty if its command was added.
std::string_view add_import(const Table& table, const Excerpt& excerpt, const std::string& folder,
                            BackfillPlan& plan) {
  const CellLayout layout(table);
  if (layout.slots().empty()) return "it has no columns";
  std::vector<std::string> columns{"HBASE_ROW_KEY"}, contents{"the finished row key"};
  if (table.workload.timestamp) {
    columns.emplace_back("HBASE_TS_KEY");
    contents.push_back(fmt::format("the timestamp ({})", describe_timestamp(table)));
  }
  for (const CellLayout::Slot& slot : layout.slots()) {
    const Family& family = table.families[slot.family];
    columns.push_back(family.name + ":" + slot.name);
    contents.push_back(slot.name);
    if (family.qualifier) return "its column names come from the data";
    if (!can_be_listed(columns.back())) return "a column's name cannot be listed";
  }
  const ByteSet bytes = bytes_in_data(table, layout, excerpt);
  const auto* separator =
      std::ranges::find_if(kSeparators, [&](Separator each) { return !bytes[each.byte]; });
  if (separator == kSeparators.end()) return "its keys or values can hold any byte that might separate them";

  std::vector<std::string> words{"hbase org.apache.hadoop.hbase.mapreduce.ImportTsv",
                                 shell_word("-Dimporttsv.columns=" + join(columns, ","))};
  plan.input = fmt::format("INPUT is {}-separated with no header or quoting: {}", separator->name,
                           join(contents, ", "));
  if (separator->byte != '\t') words.push_back(fmt::format("$'-Dimporttsv.separator={}'", separator->name));
  if (bytes['\n'] || bytes['\r']) {
    const std::string mark = record_mark(layout, excerpt);
    words.push_back(fmt::format("$'-Dtextinputformat.record.delimiter={}\\n'", mark));
    plan.input +=
        fmt::format("; the data holds line breaks, so each record ends in {} and a line feed", mark);
  } else {
    plan.input += fmt::format("; no key or value may hold a {} or a line break", separator->name);
  }
  words.emplace_back("-Dimporttsv.skip.bad.lines=false");
  if (table.hbase >= HBaseVersion{1, 3}) {
    words.emplace_back("-Dimporttsv.skip.empty.columns=true");
  } else {
    plan.cautions.emplace_back("before HBase 1.3, ImportTsv stores a cell for an empty value too");
  }
  // Without this, ImportTsv would create a missing table, with one region and default settings.
  words.insert(words.end(), {"-Dcreate.table=no", shell_word("-Dimporttsv.bulk.output=" + folder),
                             shell_word(table.name), "INPUT"});
  plan.commands.push_back(join(words, " "));
  if (!table.workload.timestamp && (table.workload.writes == Writes::upsert || repeats_a_key(excerpt))) {
    plan.cautions.emplace_back(
        "every cell gets the job's start time, so of two records with one key either may win: keep only the "
        "newest in INPUT");
  }
  return "";
}

}  // namespace

void add_backfill_commands(const Table& table, const Excerpt& excerpt, BackfillPlan& plan) {
  if (table.workload.timestamp) plan.ages_ms = least_ages(table, excerpt);
  const std::string folder = "/tmp/hfiles/" + replace_all(table.name, ":", "_");
  if (const std::string_view obstacle = add_import(table, excerpt, folder, plan); !obstacle.empty()) {
    plan.input = fmt::format(
        "ImportTsv cannot load this table, because {}: write the HFiles with HFileOutputFormat2", obstacle);
  }
  // Not every release before 2.2 has the short name.
  const std::string_view loader = table.hbase < HBaseVersion{2, 2}
                                      ? "org.apache.hadoop.hbase.mapreduce.LoadIncrementalHFiles"
                                      : "completebulkload";
  plan.commands.push_back(fmt::format("hbase {} {} {}", loader, shell_word(folder), shell_word(table.name)));
}

}  // namespace hbplan
