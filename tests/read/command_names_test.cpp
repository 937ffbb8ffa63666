#include "read/script_summary.h"
#include "support/sandbox.h"

namespace hbplan::testing {

TEST_CASE("a command that the shell does not have is refused") {
  for (const std::string bad :
       {"create_if_missing 'a', 'f'", "drop table 'a'", "create table 'a', 'f'", "creat('a', 'f')",
        "%w[x y].each { |t| create_table t, 'f' }", "DISABLE 'a'"}) {
    CAPTURE(bad);
    const std::string script = bad + "\ncreate 'b', 'f'\n";
    CHECK(ruby(script) == "b[f]/1 undefined-name@1");
    CHECK(bash("hbase shell -n <<'E'\n" + script + "E\n") == "b[f]/1 undefined-name@2");
    CHECK(bash("cat <<'E' | $HBASE_HOME/bin/hbase shell\n" + script + "E\n") == "b[f]/1 undefined-name@2");
    CHECK(bash("echo \"" + bad + "\" | sudo hbase shell") == "undefined-name@1");
    CHECK(notes("hbase:001:0> " + bad + "\n") == "undefined-name@1");
  }
  CHECK(ruby("show tables\nlsit\n") == "undefined-name@1 undefined-name@2");
  CHECK(bash("cat > f <<E\ncreate 'b', 'f'\ndescrib 'b'\nE\nhbase shell f\n") == "b[f]/1 undefined-name@3");
  CHECK(summary(make_source("t.txt", "create 'b', 'f'\ndescrib 'b'\nexit\n")) == "b[f]/1 undefined-name@2");
  CHECK(summary(make_source("t.hbase", "list_locks\nlist_peers"), {1, 4}) == "undefined-name@1");
}

TEST_CASE("Ruby's methods, the script's own and prose are not taken for commands") {
  for (const std::string sound :
       {"puts Integer('3'); sleep 1; printf('%d', 2); list_locks; version", "def make(t, &b)\nend\nmake 'a'",
        "def self.make(t)\nend\nmake 'a'", "include Helpers\nmake 'a'", "alias make create\nmake 'a'",
        "make 'a' rescue nil", "x = 1\nx", "make 'a' if defined?(make)", "puts <<TEXT\nmake 'a' first\nTEXT",
        "class A\n  attr_reader :x\nend", "case ARGV[0]\nwhen 'a' then puts 1\nend",
        "t = get_table 'a'\nt.scan"}) {
    CAPTURE(sound);
    CHECK(ruby("create 'b', 'f'\n" + sound + "\n") == "b[f]/1");
  }
  CHECK(ruby("require 'date'\ninclude Java\n# load 'x'\nmake 'a'") == "undefined-name@4");
  for (const std::string loads : {"load 'helpers.rb'", "require 'helpers'"})
    CHECK(ruby("create 'b', 'f'\n" + loads + "\nmake 'a'\n") == "b[f]/1 not-understood@2");
  const std::string rest = "\ncreate 'b', 'f'\nmake 'a'\nE\n";
  CHECK(bash("cat <<E" + rest) == "b[f]/1");
  CHECK(bash("hbase shell helpers.rb <<E" + rest) == "b[f]/1 not-understood@1");
  CHECK(bash("cat helpers.rb - <<E | hbase shell" + rest) == "b[f]/1 not-understood@1");
  CHECK(bash("hbase shell <<E\n$HELPERS" + rest) == "b[f]/1 not-understood@2");
  CHECK(notes("create 'b', 'f'\nsee 'b' in the list\nthen call\nmake 'a'\n") == "b[f]/1");
  CHECK(notes("create 'b', 'f'\n- see 'b'\n") == "b[f]/1");
  CHECK(notes("```\ncreate 'b', 'f'\necho 'done'\n```\n") == "b[f]/1");
}

}  // namespace hbplan::testing
