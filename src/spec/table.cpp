#include "spec/table.h"

#include "base/files.h"

namespace hbplan {

std::string_view Table::name_space() const {
  const size_t colon = name.find(':');
  return colon == std::string::npos ? "default" : std::string_view(name).substr(0, colon);
}

std::string_view Table::qualifier() const { return std::string_view(name).substr(name.find(':') + 1); }

std::string Table::sample_path() const {
  if (!workload.sample_span) return workload.sample;
  return path_beside(workload.sample_span.file->path(), workload.sample);
}

std::vector<FieldId> unplaced_fields(const Table& table) {
  std::vector<bool> placed(table.fields.size());
  for (const Family& family : table.families) {
    for (const FieldId id : family.columns) placed[id] = true;
    if (family.qualifier) placed[*family.qualifier] = true;
  }
  if (table.workload.operation) placed[*table.workload.operation] = true;
  std::vector<FieldId> unplaced;
  for (FieldId id = 0; id < placed.size(); ++id) {
    if (!placed[id] && !table.row_key.holds(id)) unplaced.push_back(id);
  }
  return unplaced;
}

std::string qualifier_name(const Family& family, const std::string& field) {
  if (!family.qualifier) return field;
  return family.columns.size() > 1 ? ":" + field : "";
}

}  // namespace hbplan
