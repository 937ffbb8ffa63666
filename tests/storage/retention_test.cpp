#include "storage/retention.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "support/recorded.h"

namespace hbplan {
namespace {

using Kind = RetentionPass::Kind;

// One row of one family, driven by the steps that tests/hbase/test_retention.py describes.
struct Store {
  RetentionRules rules;
  int64_t now;
  std::vector<Cell> memstore;
  std::vector<Cell> files;
  std::vector<std::string> seen;

  [[nodiscard]] std::vector<Cell> survivors(std::vector<Cell> cells, RetentionPass pass) const {
    std::ranges::sort(cells, sorts_before);
    pass.now = now;
    retain(cells, rules, pass);
    return cells;
  }

  void write(std::string_view step, int64_t number) {
    static const std::map<std::string_view, CellType> types{{"P", CellType::put},
                                                            {"Dv", CellType::delete_version},
                                                            {"Dc", CellType::delete_column},
                                                            {"Df", CellType::delete_family},
                                                            {"Dfv", CellType::delete_family_version}};
    const auto column_and_rest = split(step, ':');
    const std::string_view rest = column_and_rest[1];
    const size_t digits = rest.find_first_of("0123456789");
    const auto times = split(rest.substr(digits), '/');
    memstore.push_back({.qualifier = column_and_rest[0],
                        .timestamp = std::stoll(std::string(times[0])),
                        .type = types.at(rest.substr(0, digits)),
                        .sequence = number,
                        .ttl_ms = times.size() > 1 ? std::stoll(std::string(times[1])) : 0});
  }

  void read(std::string_view range) {
    const auto ends = split(range, '-');
    std::vector<Cell> all = files;
    all.insert(all.end(), memstore.begin(), memstore.end());
    std::vector<std::string> shown;
    const RetentionPass pass{.from = std::stoll(std::string(ends[0])),
                             .to = std::stoll(std::string(ends[1]))};
    for (const Cell& cell : survivors(all, pass)) {
      shown.push_back(fmt::format("{}{}={}", cell.qualifier, cell.timestamp, cell.sequence));
    }
    seen.push_back(join(shown, " "));
  }

  void run(std::string_view step, int64_t number) {
    if (step == "flush") {
      for (const Cell& cell : survivors(std::move(memstore), {Kind::some_files})) files.push_back(cell);
      memstore = {};
    } else if (step == "major") {
      RetentionPass pass{.kind = Kind::all_files, .earliest_put = kEndOfTime};
      for (const Cell& cell : files) {
        if (cell.type == CellType::put) pass.earliest_put = std::min(pass.earliest_put, cell.timestamp);
      }
      files = survivors(files, pass);
    } else if (step.starts_with("get")) {
      read(step.substr(3));
    } else {
      write(step, number);
    }
  }
};

TEST_CASE("reads show the cells that HBase shows, after each recorded history") {
  for (const auto& line : testing::recorded("retention.tsv")) {
    INFO(join(line, " "));
    Store store{{std::stoll(line[0]), std::stoll(line[1]), std::stoll(line[2]),
                 from_name<KeepDeleted>(line[3]).value(), line[4] == "True"},
                std::stoll(line[5])};
    int64_t number = 0;
    for (const std::string_view step : split(line[6], ' ')) store.run(step, number++);
    CHECK(join(store.seen, "|") == line[7]);
  }
}

}  // namespace
}  // namespace hbplan
