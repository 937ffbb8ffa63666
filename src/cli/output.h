// Where results and messages go: results to standard output or -o, the rest to standard error.
#pragma once

#include <functional>

#include "cli/command.h"
#include "report/page.h"

namespace hbplan {

Option output_option();
Option fail_on_option();
Option format_option(std::vector<std::string_view> formats);

// Coloured only for a terminal, and not under NO_COLOR.
Page result_page(const Arguments& arguments);
Page message_page();

// Returns false if the reader of a pipe has gone.
bool print_result(const Arguments& arguments, std::string_view text);
void print_message(const Page& page);
void print_findings(const Findings& findings);

// Exit::findings if a finding is at least as severe as --fail-on says.
Exit exit_for(const Findings& findings, const Arguments& arguments);

// For SampleOptions::on_progress. It shows a count on a terminal once work has taken a while, and whatever
// is printed next wipes it.
std::function<void(int64_t)> progress_meter();

}  // namespace hbplan
