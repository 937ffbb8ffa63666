#include "lint/checks.h"
#include "model/typed_settings.h"

namespace hbplan {
namespace {

void check_names(const Check& check, const Attributes& attributes) {
  for (const std::vector<Setting>* settings : {&attributes.configuration, &attributes.metadata}) {
    for (const Setting& setting : *settings) {
      const std::optional<std::string> meant = setting_meant_by(setting.name);
      if (!meant) continue;
      check.report({.rule = "misspelt-setting",
                    .span = setting.span,
                    .message = fmt::format("HBase stores `{}` and never reads it", setting.name),
                    .help = fmt::format("did you mean `{}`?", *meant)});
    }
  }
}

}  // namespace

void check_setting_names(const Check& check) {
  check_names(check, check.table.options);
  for (const Family& family : check.table.families) check_names(check, family.attributes);
}

}  // namespace hbplan
