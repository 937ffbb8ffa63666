#include "read/hbase_shell/command_names.h"

#include <algorithm>

#include "read/text/calls.h"

namespace hbplan::hbase_shell {
namespace {

// From shell.rb of each release line. Commands are often backported within a major version, so only major
// versions are told apart.
constexpr std::string_view kCommands =
    "abort_procedure add_labels add_peer add_rsgroup alter alter_async alter_namespace alter_status "
    "append append_peer_tableCFs assign balance_rsgroup balance_switch balancer balancer_enabled "
    "catalogjanitor_enabled catalogjanitor_run catalogjanitor_switch cleaner_chore_enabled "
    "cleaner_chore_run cleaner_chore_switch clear_auths clear_deadservers clear_slowlog_responses "
    "clone_snapshot close_region compact compact_rs compaction_state compaction_switch count create "
    "create_namespace delete delete_all_snapshot delete_snapshot delete_table_snapshots deleteall desc "
    "describe describe_namespace disable disable_all disable_peer disable_table_replication drop drop_all "
    "drop_namespace enable enable_all enable_peer enable_table_replication exists flush get get_auths "
    "get_balancer_decisions get_counter get_largelog_responses get_peer_config get_rsgroup "
    "get_server_rsgroup get_slowlog_responses get_splits get_table get_table_rsgroup grant hlog_roll incr "
    "is_disabled is_enabled is_in_maintenance_mode list list_deadservers list_labels list_namespace "
    "list_namespace_tables list_peer_configs list_peers list_procedures list_quotas list_regions "
    "list_replicated_tables list_rsgroups list_security_capabilities list_snapshots list_table_snapshots "
    "locate_region major_compact merge_region move move_servers_rsgroup move_servers_tables_rsgroup "
    "move_tables_rsgroup normalize normalizer_enabled normalizer_switch processlist put remove_peer "
    "remove_peer_tableCFs remove_rsgroup remove_servers_rsgroup rename_rsgroup restore_snapshot revoke "
    "rit scan set_auths set_peer_bandwidth set_peer_tableCFs set_quota set_visibility show_filters "
    "show_peer_tableCFs snapshot snapshot_cleanup_enabled snapshot_cleanup_switch split "
    "splitormerge_enabled splitormerge_switch status table_help trace truncate truncate_preserve unassign "
    "update_all_config update_config update_peer_config user_permission version wal_roll whoami zk_dump";
constexpr std::string_view kCommandsAfter1 =
    "alter_rsgroup_config append_peer_exclude_namespaces append_peer_exclude_tableCFs "
    "append_peer_namespaces change_sft change_sft_all clear_block_cache clear_compaction_queues "
    "clone_table_schema decommission_regionservers disable_exceed_throttle_quota disable_rpc_throttle "
    "enable_exceed_throttle_quota enable_rpc_throttle flush_master_store get_balancer_rejections "
    "get_namespace_rsgroup hbck_chore_run list_decommissioned_regionservers list_disabled_tables "
    "list_enabled_tables list_liveservers list_locks list_quota_snapshots list_quota_table_sizes "
    "list_snapshot_sizes list_unknownservers move_namespaces_rsgroup move_servers_namespaces_rsgroup "
    "peer_modification_enabled peer_modification_switch recommission_regionserver refresh_hfiles "
    "refresh_meta regioninfo remove_peer_exclude_namespaces remove_peer_exclude_tableCFs "
    "remove_peer_namespaces reopen_regions rpc_throttle_enabled set_peer_exclude_namespaces "
    "set_peer_exclude_tableCFs set_peer_namespaces set_peer_replicate_all set_peer_serial "
    "show_rsgroup_config stop_master stop_regionserver transit_peer_sync_replication_state "
    "truncate_region update_rsgroup_config wal_roll_all";

// What else the shells of 1.7 and 2.6 answer to, from Ruby, JRuby and IRB, and keywords that look like calls.
constexpr std::string_view kRubyNames =
    "abort add_to_configuration at_exit autoload autoload? binding bindings block_given? callcc caller "
    "caller_locations catch cb chomp chomp! chop chop! chws class clone com conf context cws cwws debug "
    "debug? define_singleton_method defined? display dup enum_for eql? equal? eval exec exit exit! extend "
    "fail fg fork format freeze frozen? gem gem_original_require get_binding getc gets global_variables "
    "gsub gsub! handle_different_imports hash hbase_receiver help id import include include_class "
    "initialize initialize_clone initialize_copy initialize_dup inspect install_alias_method "
    "instance_eval instance_exec instance_of? instance_variable_defined? instance_variable_get "
    "instance_variable_set instance_variables irb is_a? iterator? itself j java javafx javax jj jobs kill "
    "kind_of? lambda load local_variables loop method method_missing methods new_proxy_instance2 nil? "
    "object_id open org p popb popws pp print printf private private_methods proc protected_methods "
    "public public_method public_methods public_send pushb pushws putc puts pwws quit raise rand readline "
    "readlines redo remove_instance_variable require require_relative respond_to? respond_to_missing? "
    "retry ruby_to_java select self send set_trace_func singleton_class singleton_method "
    "singleton_method_added singleton_method_removed singleton_method_undefined singleton_methods sleep "
    "source spawn sprintf srand sub sub! super syscall system taint tainted? tap test then throw timeout "
    "to_a to_enum to_java to_json to_s tools trace_var trap trust type undef untaint untrace_var untrust "
    "untrusted? using warn workspaces yield yield_self";

// Standard libraries that add classes, and no function beyond those above.
constexpr std::string_view kPlainLibraries =
    "base64 benchmark csv date digest digest/md5 digest/sha1 fileutils java json securerandom set time";

constexpr std::string_view kMakesNames =
    "__END__ alias alias_method class_eval define_method define_singleton_method eval extend "
    "instance_eval instance_exec irb_load irb_require method_missing require_relative respond_to";

bool lists(std::string_view list, std::string_view name) {
  for (size_t at = list.find(name); at != std::string_view::npos; at = list.find(name, at + 1)) {
    const size_t end = at + name.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

// `rest` follows the word on its line.
bool may_bring_any_name(std::string_view word, std::string_view rest) {
  const std::string_view argument = rest.substr(std::min(rest.find_first_not_of(" \t('\""), rest.size()));
  const std::string_view name = argument.substr(0, argument.find_first_of(" \t\r)'\";"));
  if (word == "require") return !name.empty() && !lists(kPlainLibraries, name);
  const bool names_class = !name.empty() && name[0] >= 'A' && name[0] <= 'Z';
  if (word == "include" || word == "class" || word == "module") return names_class && name != "Java";
  // In a comment or a message, "load the data" loads nothing.
  if (word == "load") return trim(rest).find_first_of("('\"$@") == 0;
  if (word == "defined") return rest.starts_with('?');
  return lists(kMakesNames, word);
}

}  // namespace

bool is_shell_command(std::string_view name, HBaseVersion version) {
  return lists(kCommands, name) || (version.major > 1 && lists(kCommandsAfter1, name));
}

std::string help_for_command(std::string_view name, HBaseVersion version) {
  if (lists(kCommandsAfter1, name))
    return fmt::format("HBase {}.x does not have it; set `hbase` if the cluster is newer", version.major);
  if (name == "table" || name == "namespace")
    return "this is not SQL: write `drop 't'` or `create_namespace 'n'`, with the name after the command";
  if (name.starts_with("create_") && name.find("if_") != std::string_view::npos)
    return "write `create 't', 'f' unless list.include?('t')`";
  std::vector<std::string_view> commands = split(kCommands, ' ');
  if (version.major > 1) std::ranges::copy(split(kCommandsAfter1, ' '), std::back_inserter(commands));
  const std::optional<std::string_view> meant = name.ends_with("_table") || name.ends_with("_tables")
                                                    ? nearest_name(name.substr(0, name.rfind('_')), commands)
                                                    : nearest_name(name, commands);
  return meant ? fmt::format("did you mean `{}`?", *meant) : "`help` in the shell lists its commands";
}

CallableNames::CallableNames(std::string_view script, HBaseVersion version) : version_(version) {
  for (const std::string_view line : split(script, '\n')) {
    if (trim(line).starts_with('#')) continue;
    for (size_t at = 0; at < line.size();) {
      const size_t end = skip_while(line, at, is_word_character);
      const std::string_view word = line.substr(at, end - at), rest = line.substr(end, 200);
      at = end + 1;
      if (word.empty()) continue;
      has_any_name_ = has_any_name_ || may_bring_any_name(word, rest);
      if (word != "def") continue;
      std::string_view name = trim(rest);
      if (name.starts_with("self.")) name.remove_prefix(5);
      defined_.emplace(name.substr(0, skip_while(name, 0, is_word_character)));
    }
  }
}

bool CallableNames::may_have(std::string_view name) const {
  // Integer("3") and other conversions start with a capital.
  const bool is_plain =
      name[0] >= 'a' && name[0] <= 'z' && !name.starts_with("irb_") && !name.starts_with("java_");
  return has_any_name_ || !is_plain || is_shell_command(name, version_) || lists(kRubyNames, name) ||
         defined_.contains(name.substr(0, skip_while(name, 0, is_word_character)));
}

}  // namespace hbplan::hbase_shell
