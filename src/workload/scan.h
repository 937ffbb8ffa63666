// One pass over a sample's files, whatever their format: values are read, keys built and bad records counted.
#pragma once

#include "workload/formats/sample_files.h"
#include "workload/sample.h"

namespace hbplan {

// Does Sample::scan(), with the name and the options of `sample`.
ScanTotals scan_files(const std::vector<SampleFile>& files, const Sample& sample, const Table& table,
                      const Consumer& consumer);

}  // namespace hbplan
