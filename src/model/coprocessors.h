// A table's coprocessors, which HBase keeps as settings: `coprocessor$1` is "jar|class|priority|arguments".
#pragma once

#include <map>

#include "spec/attributes.h"

namespace hbplan {

bool is_coprocessor_key(std::string_view name);

// Empty if the text does not have that form.
std::string coprocessor_class(std::string_view text);

// The shortest text that names the class. A Removal of a coprocessor has it as its name.
std::string coprocessor_text(std::string_view class_name);

// By class, since the numbers in their keys depend on the order in which they were added.
std::map<std::string, Setting> coprocessors_of(const Attributes& options);

// Under the number after the highest so far.
void add_coprocessor(std::string text, Span span, Attributes& options);
void remove_coprocessor(std::string_view class_name, Attributes& options);

}  // namespace hbplan
