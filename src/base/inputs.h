// The files that this run reads, none of which it may write over. InputFile adds to them and write_file()
// checks them, so no command has to. Any thread may call these.
#pragma once

#include <string>

namespace hbplan {

// For a file that is named but not opened yet, or the folder of a sample. "-" is standard input.
void protect_input(const std::string& path);

// For an earlier output of the same command, which a search of its folder may open too. `output` must be
// spelt as it will be for write_file().
void allow_replacing(const std::string& output);

// Throws Error if `output` is an input, by whatever path or link.
void refuse_if_input(const std::string& output);

}  // namespace hbplan
