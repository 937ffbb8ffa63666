#include "read/file_kinds.h"

#include <algorithm>
#include <filesystem>

#include "base/finding.h"
#include "base/text.h"

namespace hbplan {

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  const std::string extension = to_lower(std::filesystem::path(path).extension().string());
  return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

bool looks_like_spec(std::string_view text) {
  const std::string lower = "\n" + to_lower(without_byte_order_mark(text));
  return lower.find("\nfamilies:") != std::string::npos || lower.find("\nrow_key:") != std::string::npos;
}

bool has_yaml_name(std::string_view path) { return has_extension(path, {".yaml", ".yml"}); }

bool has_script_name(std::string_view path) {
  return has_extension(path, {".hbase", ".rb", ".ddl", ".hql", ".sql", ".sh", ".bash", ".md", ".txt"});
}

bool is_program_source(std::string_view path) {
  return has_extension(path, {".java", ".scala", ".kt", ".groovy", ".py", ".go", ".js", ".ts", ".cs", ".php",
                              ".rs", ".cc", ".cpp"});
}

void reject_program_source(const Source& source) {
  throw Error({.rule = "syntax",
               .span = {source},
               .message = "this is a program's source, which hbplan does not read",
               .help = "give a spec, a script for the HBase shell, or the table as HBase shows it: "
                       "echo \"describe 'TABLE'\" | hbase shell -n | hbplan lint -"});
}

bool is_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         text.substr(0, 2).find('\0') != std::string_view::npos;
}

}  // namespace hbplan
