#include "ddl/schema_file.h"

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "ddl/read_script.h"

namespace hbplan {
namespace {

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  const std::string extension = to_lower(std::filesystem::path(path).extension().string());
  return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

}  // namespace

bool has_yaml_name(std::string_view path) { return has_extension(path, {".yaml", ".yml"}); }

bool has_script_name(std::string_view path) {
  return has_extension(path, {".hbase", ".rb", ".ddl", ".hql", ".sql", ".sh", ".bash", ".md", ".txt"});
}

bool looks_like_spec(std::string_view text) {
  const std::string lower =
      "\n" + to_lower(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  return lower.find("\nfamilies:") != std::string::npos || lower.find("\nrow_key:") != std::string::npos;
}

bool is_script(const SourceFile& file) {
  if (has_yaml_name(file.path())) return false;
  if (looks_like_spec(file.text())) return has_script_name(file.path()) && mentions_tables(file.text());
  return has_script_name(file.path()) || mentions_tables(file.text());
}

}  // namespace hbplan
