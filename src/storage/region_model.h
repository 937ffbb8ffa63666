// One region of the model in life.h: its memstores and files, and the decisions that concern it alone.
#pragma once

#include <cmath>
#include <vector>

#include "base/random.h"
#include "storage/life.h"

namespace hbplan {

// What the regions of a table share.
struct LifeContext {
  const TableModel& table;
  std::vector<FamilyWrites> families;
  Random random;
  TableLife life;
};

// The flush limits that a server sets, which depend on all its regions.
struct ServerLimits {
  double heap = INFINITY;
  double age_ms = INFINITY;
};

class RegionModel {
 public:
  RegionModel(LifeContext& context, std::string start, size_t server);

  // Adds copies of a write to the memstores, one every `spacing` ms after `clock`, until a flush is due or
  // `copies` reaches 0. Advances `clock` and reduces `copies`. Returns whether the region flushed.
  bool pour(size_t write, double& copies, double& clock, double spacing, const ServerLimits& limits);
  // Flushes if the oldest edit was due for it by `now`, and returns the time of that flush.
  std::optional<double> flush_if_old(double now, const ServerLimits& limits);
  // Compacts each family that needs it, and returns whether any did.
  bool compact(int64_t now);
  // The row at which the region must split now; empty if it need not or cannot.
  std::string_view split_point(size_t regions_on_server);
  // Keeps the rows before `point`, and returns a region of the rest on the same server.
  RegionModel split(std::string_view point, int64_t now);

  [[nodiscard]] const std::string& start() const { return summary_.start; }
  [[nodiscard]] size_t server() const { return summary_.server; }
  void move_to(size_t server) { summary_.server = server; }
  // Fills in `bytes` and `files`.
  [[nodiscard]] LifeRegion summary() const;
  // Also fills in `live_bytes` and `emptied`. The region must not be used afterwards.
  LifeRegion close(int64_t now);

 private:
  struct Store {
    std::vector<Piece> memstore;
    double heap = 0;
    double oldest_edit = INFINITY;
    std::vector<ModelFile> files;  // Oldest first.
    double major_draw = 0;

    [[nodiscard]] double bytes() const;
  };

  [[nodiscard]] double age_limit(const ServerLimits& limits) const;
  [[nodiscard]] double oldest_edit() const;
  [[nodiscard]] double heap() const;
  void flush(double now, double edits_due_before);
  void flush_store(size_t family, int64_t now);
  [[nodiscard]] bool major_is_due(size_t family, int64_t now) const;
  void drop_expired_files(size_t family, int64_t now);
  void rewrite(size_t family, FileWindow window, int64_t now);

  LifeContext* context_;
  LifeRegion summary_;
  std::vector<Store> stores_;
  double size_draw_;
  bool was_written_ = false;
  std::vector<double> sizes_;
};

}  // namespace hbplan
