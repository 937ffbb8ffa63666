#include "read/hbase_shell/loaded_code.h"

#include <algorithm>

#include "base/text.h"

namespace hbplan::hbase_shell {
namespace {

// These define no table. Each stands for the files below it too, such as `digest/md5`.
constexpr std::string_view kLibraries =
    "base64 benchmark bigdecimal csv date digest English erb etc fileutils getoptlong hbase hbase_constants "
    "irb java jruby json logger net open3 openssl optparse ostruct pathname pp rubygems securerandom set "
    "shell shellwords socket stringio tempfile thread time timeout tmpdir uri yaml zlib";

bool is_library(const Value& name) {
  if (!name.is(Value::Kind::string)) return false;
  const std::string_view first = std::string_view(name.text).substr(0, name.text.find('/'));
  return name.text.ends_with(".jar") || std::ranges::count(split(kLibraries, ' '), first) > 0;
}

}  // namespace

bool runs_unseen_code(const ruby::ShellCommand& command, bool is_in_notes) {
  const std::string_view name = command.name;
  if (name == "require") return !command.arguments.empty() && !is_library(command.arguments[0]);
  if (name == "load" || name == "require_relative" || name == "irb_load" || name == "irb_require")
    return true;
  if (name == "send" || name == "public_send") return !is_in_notes;
  return !is_in_notes && (name == "source" || name == "eval" || name == "instance_eval");
}

}  // namespace hbplan::hbase_shell
