// Tells the two kinds of schema file apart: specs and scripts.
#pragma once

#include "base/source.h"

namespace hbplan {

bool has_yaml_name(std::string_view path);

// Whether a file in a folder is worth a look for statements.
bool has_script_name(std::string_view path);

// A repository holds other YAML too. A spec with one of its two required keys misspelt still counts.
bool looks_like_spec(std::string_view text);

// By its name, or where that does not say, as for standard input, by its text.
bool is_script(const SourceFile& file);

}  // namespace hbplan
