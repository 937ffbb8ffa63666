// What `diff` and `lint` say of statements that hbplan cannot see, and of those that delete rows.
#include "base/text.h"
#include "support/sandbox.h"

namespace hbplan::testing {
namespace {

struct Fixture : Sandbox {
  Fixture() { write("old.hbase", "create 'a', 'f'\ncreate 'b', 'f'\n"); }

  // Of `diff` and of `lint`.
  [[nodiscard]] std::pair<Outcome, Outcome> check(const std::string& name, const std::string& script) const {
    write(name, script + "\n");
    return {run("hbplan diff old.hbase " + name), run("hbplan lint " + name)};
  }

  void check_unseen(const std::string& name, const std::string& script) const {
    CAPTURE(script);
    const auto [diff, lint] = check(name, script);
    CHECK(diff.status == 2);
    CHECK(diff.out.empty());
    CHECK(has(diff.err, name + " cannot be compared"));
    CHECK(has(lint.out, "warning[not-understood]: part of the script was not read"));
  }

  void check_unchanged(const std::string& name, const std::string& script) const {
    CAPTURE(script);
    const auto [diff, lint] = check(name, script);
    CHECK(diff.out == "# No changes.\nexit\n");
    CHECK_FALSE(has(lint.out, "not-understood"));
  }
};

TEST_CASE_FIXTURE(Fixture, "code that a script loads may create any table") {
  for (const std::string call :
       {"load 'x.rb'", "require 'tables'", "require './x'", "require_relative 'x'", "eval File.read('x')",
        "load ENV['DDL']", "source 'x.rb'", "send(:create, 'b', 'f')"})
    check_unseen("new.hbase", "create 'a', 'f'\n" + call);
  check_unseen("new.ddl", "create 'a', 'f'\nload 'x.rb'");
  check_unchanged("new.hbase",
                  "require 'java'\nrequire 'digest/md5'\n# load 'x.rb'\ncreate 'a', 'f'\ncreate 'b', 'f'");
}

TEST_CASE_FIXTURE(Fixture, "what Bash sends to the shell from elsewhere may create any table") {
  for (const std::string line :
       {"$(cat x.hbase)", "`cat x.hbase`", "$DDL", "  ${DDL};", "$VERB 'b', 'f'", "if true\n  $DDL\nend"})
    check_unseen("new.sh", "hbase shell <<E\ncreate 'a', 'f'\n" + line + "\nE");
  const std::string first = "echo \"create 'a', 'f'\" | hbase shell\n";
  for (const std::string command :
       {"hbase shell -n x.hbase", "hbase shell < x.hbase", "cat x.hbase | hbase shell",
        "./tables.py | hbase shell", "echo \"$DDL\" | hbase shell", "hbase shell \"$1\""})
    check_unseen("new.sh", first + command);
  for (const std::string command :
       {"DDL=\"create 'b', 'f'\"\nhbase shell $OPTIONS <<E 2>&1\n$DDL\nE",
        "cat > /tmp/x <<E\ncreate 'b', 'f'\nE\nhbase shell -n /tmp/x",
        "F=$(mktemp)\necho \"create 'b', 'f'\" >> \"${F}\"\ncat $F | hbase shell 2>/dev/null",
        "for t in b; do echo \"create '$t', 'f'\"; done | hbase shell\necho starting hbase shell now"})
    check_unchanged("new.sh", first + command);
}

TEST_CASE_FIXTURE(Fixture, "a migration that deletes rows or takes tables away is not passed") {
  const std::string alter = "alter 'a', {NAME => 'f', VERSIONS => 2}\n";
  for (const std::string& script :
       {alter + "drop_all 'b.*'", alter + "disable_all 'b.*'", alter + "truncate 'b'", alter + "truncate 'a'",
        alter + "truncate_preserve 'a'", alter + "disable 'a'\ndrop 'a'\ncreate 'b', 'f'",
        std::string("create 'a', 'f'\ntruncate_preserve 'b'")}) {
    CAPTURE(script);
    const auto [diff, lint] = check("new.hbase", script);
    CHECK(diff.status == 2);
    CHECK(has(diff.err, "migration-drops-table"));
    CHECK(has(lint.out, "warning[migration-drops-table]"));
  }
  CHECK(check("new.hbase", "disable_all 'a.*'\n" + alter + "enable_all 'a.*'").first.status == 0);
  const std::string both = "create 'a', 'f'\ncreate 'b', 'f'\n";
  check_unchanged("new.hbase", "disable_all '.*'\ndrop_all '.*'\n" + both + "truncate_preserve 'a'");
  CHECK(check("new.hbase", both + "disable_all 'b'\ndrop_all 'b'").first.status == 1);
}

TEST_CASE_FIXTURE(Fixture, "a table that comes from a snapshot is not called unchanged") {
  for (const std::string copy : {"clone_snapshot 's', 'b'", "clone_table_schema 'other', 'b'"}) {
    const Outcome diff = check("new.hbase", "create 'a', 'f'\n" + copy).first;
    CHECK(diff.status == 1);
    CHECK(has(diff.out, "not all of it is known"));
    CHECK(has(diff.err, "`b` is a copy of"));
  }
  CHECK(check("new.hbase", "alter 'a', 'f'\nrestore_snapshot 's'").first.status == 2);
  check_unchanged("new.hbase", "create 'a', 'f'\nsnapshot 'a', 's'\nclone_snapshot 's', 'b'");
}

}  // namespace
}  // namespace hbplan::testing
