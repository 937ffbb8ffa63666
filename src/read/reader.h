// A source of table definitions, such as YAML specs or HBase shell scripts. Commands do not call a reader:
// they call read_definitions(), which chooses one.
#pragma once

#include <filesystem>

#include "spec/read_spec.h"

namespace hbplan {

// All that one file defines.
struct Schema {
  std::vector<Spec> specs;  // One for each table.
  Findings findings;        // Those that are not in a spec, such as those of a script's statements.
  // Whether the findings already say what HBase would refuse. A reader of statements has to work that out,
  // since a refused statement has no effect on the next.
  bool has_checked_refusals = false;
};

// What a command wants of a file.
enum class Purpose {
  check,   // Any definition: `lint` and `diff`.
  design,  // One that can state a row key: `review`, `splits` and the like.
  import,  // One that is not a spec yet.
};

// A reader has no state, and several threads call it at once.
class Reader {
 public:
  virtual ~Reader() = default;

  // Every reader serves Purpose::check.
  [[nodiscard]] virtual bool serves(Purpose purpose) const = 0;
  // Whether the file is in this reader's language, by its name or its text. Standard input has no name.
  [[nodiscard]] virtual bool recognises(const SourceFile& file) const = 0;
  // Faults become findings. Throws Error only if nothing can be read. `version` is for a file that names
  // none.
  [[nodiscard]] virtual Schema read(const Source& source, HBaseVersion version) const = 0;

  // A folder holds other files too, and `lint` passes over them in silence. It opens a file if any reader
  // finds it worth opening, and reads it if the reader that recognises it sees tables in it.
  [[nodiscard]] virtual bool is_worth_opening(const std::filesystem::path& path) const = 0;
  [[nodiscard]] virtual bool sees_tables_in(const SourceFile& file) const = 0;
};

// Each is defined in the file of its name, and listed in definitions.cpp.
const Reader& script_reader();
const Reader& spec_reader();

}  // namespace hbplan
