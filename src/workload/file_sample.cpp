// Samples that lie in files: the user's own, or a generated one in a scratch folder.
#include <filesystem>

#include "base/files.h"
#include "base/inputs.h"
#include "workload/generator.h"
#include "workload/scan.h"

namespace hbplan {
namespace {

class FileSample : public Sample {
 public:
  FileSample(const std::string& path, SampleOptions options)
      : Sample(std::move(options)), name_(path == "-" ? "<stdin>" : path), files_(list_sample_files(path)) {
    for (const SampleFile& file : files_) protect_input(file.path);
  }

  [[nodiscard]] std::string name() const override { return name_; }

  void keep() override {
    for (SampleFile& file : files_) {
      if (file.path != "-" && std::filesystem::is_regular_file(file.path)) continue;
      InputFile pipe(file.path);
      // NOLINTNEXTLINE(modernize-make-unique): it cannot be moved.
      if (!scratch_) scratch_.reset(new ScratchPath(ScratchPath::folder()));
      file.path = fmt::format("{}/{}", scratch_->path(), &file - files_.data());
      copy_to_file(pipe, file.path);
    }
  }

  ScanTotals scan(const Table& table, const Consumer& consumer) override {
    return scan_files(files_, *this, table, consumer);
  }

 private:
  std::string name_;
  std::vector<SampleFile> files_;
  std::unique_ptr<ScratchPath> scratch_;
};

class GeneratedSample : public Sample {
 public:
  GeneratedSample(const Table& table, const SampleOptions& options) : Sample(options) {
    const std::string path = folder_.path() + "/generated.csv";
    write_file(path, generate_sample(table, options.seed));
    file_ = open_sample(path, options);
  }

  ScanTotals scan(const Table& table, const Consumer& consumer) override {
    return file_->scan(table, consumer);
  }
  [[nodiscard]] std::string name() const override { return "a generated workload"; }
  [[nodiscard]] bool is_generated() const override { return true; }

 private:
  ScratchPath folder_ = ScratchPath::folder();
  std::unique_ptr<Sample> file_;
};

}  // namespace

std::unique_ptr<Sample> open_generated_sample(const Table& table, const SampleOptions& options) {
  return std::make_unique<GeneratedSample>(table, options);
}

std::unique_ptr<Sample> open_sample(const std::string& path, SampleOptions options) {
  return std::make_unique<FileSample>(path, std::move(options));
}

}  // namespace hbplan
