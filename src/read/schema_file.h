// Tells the two kinds of schema file apart: specs and scripts.
#pragma once

#include "base/source.h"

namespace hbplan {

bool has_yaml_name(std::string_view path);

// Whether a file in a folder is worth a look for statements.
bool has_script_name(std::string_view path);

// Java, Python and the like. It counts as a script, since it may hold the shell's statements in strings.
bool is_program_source(std::string_view path);

// Throws the Error that says what to give in place of such a file.
[[noreturn]] void reject_program_source(const Source& source);

// With or without a byte order mark. UTF-32 counts too.
bool is_utf16(std::string_view text);

// For a file found in a folder, which holds other YAML and other scripts too. One in UTF-16 is judged by
// its ASCII letters, so that it gets its error.
bool seems_to_hold_schema(const SourceFile& file);

// By its name, or where that does not say, as for standard input, by its text.
bool is_script(const SourceFile& file);

}  // namespace hbplan
