// The files that make up a sample.
#pragma once

#include <string>
#include <vector>

namespace hbplan {

struct SampleFile {
  std::string path;
  std::string name;  // For messages.
};

// The file itself, or the part files below a folder in the order of their names. Spark's and Hive's own
// files, whose names start with `_` or `.`, are left out. Links are followed, to each folder once.
std::vector<SampleFile> list_sample_files(const std::string& path);

}  // namespace hbplan
