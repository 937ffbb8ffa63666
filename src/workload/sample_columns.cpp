#include "workload/sample_columns.h"

#include "base/units.h"
#include "workload/formats/sample_reader.h"

namespace hbplan {

SampleColumns list_columns(const std::string& path) {
  constexpr size_t kMostColumns = 1000;
  const std::vector<SampleFile> files = list_sample_files(path);
  const Table no_fields;
  SampleReader reader(files, no_fields, 1);
  RecordSource* source = reader.read(0);
  if (source == nullptr)
    throw Error(fmt::format("{} holds no records", path), "give a sample with at least one");
  SampleColumns columns;
  while (source != nullptr && source->add_columns(0, columns) && columns.names.size() <= kMostColumns)
    source = reader.read(0);
  if (columns.names.empty()) {
    throw Error(fmt::format("no columns were found in {}", path),
                "give CSV or TSV whose header names each column once, or JSON Lines with one object a line");
  }
  if (columns.names.size() > kMostColumns) {
    throw Error(fmt::format("{} has more columns than the limit of {}", path, format_count(kMostColumns)),
                "where names are data, write each as a record of its own, with a name and a value");
  }
  return columns;
}

}  // namespace hbplan
