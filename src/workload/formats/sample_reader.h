// Goes through a sample's files, and gives each to the source of its format.
#pragma once

#include <memory>
#include <vector>

#include "workload/formats/record_source.h"

namespace hbplan {

// The files and the table must outlive it.
class SampleReader {
 public:
  SampleReader(const std::vector<SampleFile>& files, const Table& table, size_t slots);

  // Reads the next block into the slot, and returns the source that holds it; null after the last. Throws
  // Error.
  RecordSource* read(size_t slot);

 private:
  RecordSource* open(const SampleFile& file);

  const std::vector<SampleFile>& files_;
  const Table& table_;
  size_t slots_;
  size_t next_file_ = 0;
  std::vector<std::unique_ptr<RecordSource>> sources_;  // For each format, once a file has it.
  RecordSource* current_ = nullptr;
};

}  // namespace hbplan
