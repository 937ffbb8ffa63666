// hbplan's own specs, in YAML.
#include "read/file_kinds.h"
#include "read/reader.h"

namespace hbplan {
namespace {

class SpecFiles : public Reader {
 public:
  [[nodiscard]] bool serves(Purpose purpose) const override { return purpose != Purpose::import; }

  [[nodiscard]] bool recognises(const SourceFile& file) const override {
    return has_yaml_name(file.path()) || looks_like_spec(file.text());
  }

  // A spec reads the same in every version.
  [[nodiscard]] Schema read(const Source& source, HBaseVersion /*version*/) const override {
    if (is_program_source(source->path())) reject_program_source(source);
    return {.specs = read_specs(source)};
  }

  [[nodiscard]] bool is_worth_opening(const std::filesystem::path& path) const override {
    return has_yaml_name(path.native());
  }

  [[nodiscard]] bool sees_tables_in(const SourceFile& file) const override {
    return looks_like_spec(file.text());
  }
};

}  // namespace

const Reader& spec_reader() {
  static const SpecFiles reader;
  return reader;
}

}  // namespace hbplan
