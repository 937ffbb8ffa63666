#include "support/report.h"

#include <nlohmann/json.hpp>

namespace hbplan::testing {
namespace {

using nlohmann::json;

json at(const Outcome& outcome, const std::string& pointer) {
  return json::parse(outcome.out).at(json::json_pointer(pointer));
}

std::string plain(const json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

}  // namespace

Report::Report(const Sandbox& box, const std::string& command)
    : outcome(box.run(command + " --format json")) {
  INFO(outcome.err);
  REQUIRE(outcome.status < 2);
}

double Report::number(const std::string& pointer) const { return at(outcome, pointer).get<double>(); }

std::string Report::text(const std::string& pointer) const { return plain(at(outcome, pointer)); }

std::string Report::each(const std::string& pointer, const std::string& member) const {
  std::string joined;
  for (const json& item : at(outcome, pointer)) joined += " " + plain(item.at(member));
  return joined.empty() ? joined : joined.substr(1);
}

std::string Report::finding(const std::string& rule) const {
  for (const json& finding : at(outcome, "/findings")) {
    if (finding.at("rule") != rule) continue;
    std::string text = plain(finding.at("message"));
    for (const json& proof : finding.at("proof")) text += "\n" + plain(proof);
    return text + "\n" + plain(finding.at("help"));
  }
  return "";
}

}  // namespace hbplan::testing
