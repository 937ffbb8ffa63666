// Statements and output of the HBase shell, also inside Bash scripts, Markdown and transcripts.
#include "base/units.h"
#include "read/bash/script.h"
#include "read/file_kinds.h"
#include "read/hbase_shell/read_script.h"
#include "read/reader.h"

namespace hbplan {
namespace {

class ScriptFiles : public Reader {
 public:
  [[nodiscard]] bool serves(Purpose purpose) const override { return purpose != Purpose::design; }

  [[nodiscard]] bool recognises(const SourceFile& file) const override {
    if (has_yaml_name(file.path())) return false;
    if (is_program_source(file.path())) return true;
    if (looks_like_spec(file.text())) return has_script_name(file.path()) && mentions_tables(file.text());
    return has_script_name(file.path()) || mentions_tables(file.text());
  }

  [[nodiscard]] Schema read(const Source& source, HBaseVersion version) const override {
    ScriptReading script = read_script(source, version);
    Schema schema{.findings = std::move(script.findings), .has_checked_refusals = true};
    for (Table& table : script.tables) schema.specs.push_back({.table = std::move(table), .is_whole = true});
    return schema;
  }

  // Larger text files are data or logs.
  [[nodiscard]] bool is_worth_opening(const std::filesystem::path& path) const override {
    return has_script_name(path.native()) && std::filesystem::file_size(path) <= 16 * kMiB;
  }

  [[nodiscard]] bool sees_tables_in(const SourceFile& file) const override {
    return has_extension(file.path(), {".hbase"}) || mentions_tables(file.text()) ||
           bash::feeds_hbase_shell(file.text());
  }
};

}  // namespace

const Reader& script_reader() {
  static const ScriptFiles reader;
  return reader;
}

}  // namespace hbplan
