#include "cli/output.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "base/ci_commands.h"
#include "base/files.h"
#include "base/names.h"
#include "base/units.h"
#include "report/findings_text.h"

namespace hbplan {
namespace {

bool progress_is_shown = false;

bool is_terminal(int descriptor) {
  const char* const name = std::getenv("TERM");
  return isatty(descriptor) == 1 && (name == nullptr || std::string_view(name) != "dumb");
}

bool wants_colour(int descriptor) {
  const char* const refusal = std::getenv("NO_COLOR");
  return is_terminal(descriptor) && (refusal == nullptr || *refusal == '\0');
}

void wipe_progress() {
  if (std::exchange(progress_is_shown, false)) std::fputs("\r\x1B[K", stderr);
}

}  // namespace

Option output_option() {
  return {.name = "--output",
          .kind = Option::Kind::path,
          .help = "Write to this file, whole or not at all",
          .short_name = "-o"};
}

Option fail_on_option() {
  return {"--fail-on",
          Option::Kind::text,
          "Exit with 1 for findings this severe (default: error)",
          {"error", "warning", "note", "never"}};
}

Option format_option(std::vector<std::string_view> formats) {
  return {"--format", Option::Kind::text, "The form of the output (default: the first)", std::move(formats)};
}

Page result_page(const Arguments& arguments) {
  return Page(!arguments.has("--output") && wants_colour(STDOUT_FILENO));
}

Page message_page() { return Page(wants_colour(STDERR_FILENO)); }

bool print_result(const Arguments& arguments, std::string_view text) {
  wipe_progress();
  const std::string format = arguments.text("--format"), path = arguments.text("--output");
  // JSON holds users' text as it is, and may well be printed to the log of a CI job.
  const bool is_json = format == "json" || format == "sarif" || format == "gitlab";
  return is_json ? write_file(path, without_hash_commands(std::string(text), "\\u0023"))
                 : write_file(path, text);
}

void print_message(const Page& page) {
  wipe_progress();
  std::fputs(page.text().c_str(), stderr);
}

void print_findings(const Findings& findings) {
  Page page = message_page();
  write_findings(findings, page);
  print_message(page);
}

Exit exit_for(const Findings& findings, const Arguments& arguments) {
  const std::optional<Severity> least = from_name<Severity>(arguments.text("--fail-on"));
  const bool fails = least && std::any_of(findings.begin(), findings.end(),
                                          [&](const Finding& f) { return f.severity >= *least; });
  return fails ? Exit::findings : Exit::passed;
}

std::function<void(int64_t)> progress_meter() {
  if (!is_terminal(STDERR_FILENO)) return {};
  using Clock = std::chrono::steady_clock;
  return [next = Clock::now() + std::chrono::milliseconds(500)](int64_t records) mutable {
    if (Clock::now() < next) return;
    next = Clock::now() + std::chrono::milliseconds(100);
    progress_is_shown = true;
    std::fputs(fmt::format("\r\x1B[K{} read", format_count(records, "record")).c_str(), stderr);
  };
}

}  // namespace hbplan
