// Turns the names and text of a spec into identifiers and comments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hbplan {

// Whether the name is an ASCII letter followed by letters, digits and `_`, and none of the `keywords`, which
// are separated by blanks.
bool is_plain_name(std::string_view name, std::string_view keywords);

// "user_actions" and "user actions" as "UserActions". Drops all but ASCII letters and digits.
std::string camel_case(std::string_view text);
// "Order Date" as "Order_Date". Each other byte between ASCII letters and digits becomes `_`.
std::string underscored(std::string_view text);
// Puts "value" before a name that is empty or starts with a digit.
std::string starting_with_letter(const std::string& name);

// The paragraphs as wrapped lines of ASCII, with an empty line and `paragraph_mark` before all but the first.
// Characters that could end a comment or start an escape are written as \xNN.
std::vector<std::string> comment_lines(const std::vector<std::string>& paragraphs,
                                       std::string_view paragraph_mark = "");

}  // namespace hbplan
