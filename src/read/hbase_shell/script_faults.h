// The findings about a script's text: what the shell cannot parse, and what hbplan could not follow.
#pragma once

#include "base/finding.h"
#include "read/ruby/parser.h"

namespace hbplan::hbase_shell {

class ScriptFaults {
 public:
  ScriptFaults(Source source, Findings& findings) : source_(std::move(source)), findings_(findings) {}

  [[nodiscard]] Span span(Place place) const { return {source_, place.begin, place.end - place.begin}; }

  Finding& report(std::string rule, Place place, const std::string& message);
  void not_understood(Place place, std::string_view reason);
  // For a place that may expand to any statement.
  void report_unseen(Place place);
  // The same for each line such as `$DDL` inside an `if` or a block.
  void report_unseen_lines(const ruby::Node& node);
  // For each `create` and `alter` after the offset `from`, which the `exit` keeps from running.
  void report_unreached(const Snippet& snippet, size_t from, Place exit);
  void report_fault(const ruby::SyntaxFault& fault, const std::vector<ruby::Lookalike>& lookalikes,
                    const Snippet& snippet);
  // Requires at least one lookalike.
  void report_lookalikes(const std::vector<ruby::Lookalike>& lookalikes, const Snippet& snippet);

  // Puts the findings in the order of the file, and keeps one of each, since a loop repeats its findings.
  void tidy_findings();

 private:
  Source source_;
  Findings& findings_;
};

}  // namespace hbplan::hbase_shell
