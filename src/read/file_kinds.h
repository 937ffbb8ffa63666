// What the name or the first look of a file says about it. Readers decide by these which files are theirs.
#pragma once

#include <initializer_list>

#include "base/source.h"

namespace hbplan {

// In any letter case. Each extension is given in lower case, with its dot.
bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions);

bool has_yaml_name(std::string_view path);

// Whether a file in a folder is worth a look for statements.
bool has_script_name(std::string_view path);

// Java, Python and the like. It counts as a script, since it may hold the shell's statements in strings.
bool is_program_source(std::string_view path);

// Throws the Error that says what to give in place of such a file.
[[noreturn]] void reject_program_source(const Source& source);

// With or without a byte order mark. UTF-32 counts too.
bool is_utf16(std::string_view text);

// Whether a line starts with `families:` or `row_key:`. So a spec that misspells one of them still counts.
bool looks_like_spec(std::string_view text);

}  // namespace hbplan
