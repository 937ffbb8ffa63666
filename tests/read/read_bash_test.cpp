#include "read/script_summary.h"
#include "support/sandbox.h"

namespace hbplan::testing {

TEST_CASE("shell scripts: variables, loops, functions and nesting") {
  CHECK(bash("N=${N:-2}\nhbase shell <<-E\n\tcreate 't', 'f', {NUMREGIONS => $((N * 3)), SPLITALGO => "
             "'UniformSplit'}\n\tE\n") == "t[f]/6");
  CHECK(bash("T=(a 'b')\nfor t in \"${T[@]}\" c; do\n  echo \"create 'x_$t', 'f'\" | hbase shell\ndone\n") ==
        "x_a[f]/1 x_b[f]/1 x_c[f]/1");
  CHECK(bash("make() {\n  local t=$1\n  hbase shell <<< \"create '$t', '${2:-d}'\"\n}\nmake a\nmake b e\n") ==
        "a[d]/1 b[e]/1");
  CHECK(bash("function run { echo \"$1\" | hbase shell; }\nrun \"create 'a', 'f'\"\nclean() { run \"drop "
             "'a'\"; }\n") == "a[f]/1");
  CHECK(bash(R"(docker exec h bash -c "echo \"create 'a', 'f'\" | hbase shell")") == "a[f]/1");
  CHECK(bash("su hbase <<A\nhbase shell <<B\ncreate 'a', 'f'\nB\nA\n") == "a[f]/1");
  CHECK(bash("C=`echo gz | tr a-z A-Z`\nprintf \"create '%s', {NAME => 'f', COMPRESSION => '$C'}\\n\" a b | "
             "hbase shell") == "a[f:GZ]/1 b[f:GZ]/1");
  CHECK(bash("echo \"create 'a',\" > f\necho \"{NAME => 'f'}\" >> f\nhbase shell f\n") == "a[f]/1");
  CHECK(bash("hbase shell <<'E'\ncreate '$a', 'f'\nE\n") == "illegal-name@2");
  CHECK(bash("echo \"create 'a' table\"\n# echo \"create 'b', 'f'\" | hbase shell\n").empty());
  CHECK(bash("create 'a', 'f'\n") == "a[f]/1");
}

TEST_CASE("shell scripts: what comes from outside stays unknown") {
  CHECK(bash("hbase shell <<E\ncreate 't', 'f', SPLITS => [$KEYS]\nE\n") == "t[f]/? not-understood@2");
  CHECK(bash("hbase shell <<E\ncreate 't', {NAME => 'f', $MORE}, $REST\nE\n") ==
        "t[f]/? not-understood@2 not-understood@2");
  CHECK(bash("N=2\nif [ -n \"$BIG\" ]; then N=9; fi\necho \"create 't', 'f', NUMREGIONS => $N, SPLITALGO => "
             "'UniformSplit'\" | hbase shell") == "t[f]/? not-understood@3");
  CHECK(bash("C=\"create 't', 'f'\"\necho \"${C/t/u}\" | hbase shell\n") ==
        "not-understood@1 not-understood@2");
}

TEST_CASE("loops, arrays and arithmetic give the names that Bash gives") {
  const Sandbox box;
  for (const std::string loop :
       {"A=(a b c); for ((i=0; i<${#A[@]}; i++)); do T ${A[i]}; done",
        "A=(a b c); for ((i = ${#A[*]} - 1, n = 1; i >= 0; --i, n *= 2)) do T ${A[$i]}$n; done",
        "A=(a b); B=(x y); for i in \"${!A[@]}\"; do T ${A[$i]}_${B[(i+1)%2]}; done",
        "A=(); A+=(a); A+=(b c); A[7]=d; A[1]+=x; for i in ${!A[@]}; do T ${A[i]}$i; done",
        "A[0]=a; A[1]=b; for i in $(seq 0 $((${#A[@]} - 1))); do T ${A[i]}; done",
        "declare -A M=([a]=x); M[b]=y; for k in a b; do T $k${M[$k]}; done",
        "for i in t{08..10} {a,b}{x..y} u{9..1..4} `seq -w 8 2 12`; do T $i; done",
        "i=0; while [ $i -lt 3 ]; do T t$i; i=$((i + 1)); done",
        "i=9; until ((i <= 7)); do T $(printf 't%03d_%02x' $i $((i * 3))); let i--; done",
        "i=010; while [[ $i -ne 10 ]]; do ((i += 1)); T t$((-i / 2 + 9)); done",
        "S=; for i in 1 2; do S+=\"${S:+_}x$i\"; done; S=$S-; T ${S%-}; T ${S#x}z"}) {
    CAPTURE(loop);
    box.write("names.sh", "T() { echo -n \"$1[f]/1 \"; }\n" + loop);
    CHECK(bash("T() { echo \"create '$1', 'f'\" | hbase shell; }\n" + loop) + " " ==
          box.run("bash names.sh").out);
  }
}

TEST_CASE("a Bash loop that cannot be followed leaves what it changes unknown") {
  const std::string create = "\necho \"create 't', 'f', SPLITS => [$K]\" | hbase shell\n";
  CHECK(bash("K=; for ((i=1; i<4; i++)); do K+=\"'$i',\"; done" + create) == "t[f]/4");
  CHECK(bash("K=$(printf \"'%02d',\" {1..9})" + create) == "t[f]/10");
  for (const std::string loop :
       {"for ((i=1; i<$N; i++)); do K+=\"'$i',\"; done", "for i in 1 2; do ok && break; K+=\"'$i',\"; done",
        "i=0; while [ $i -lt 3 ]; do K+=\"'$i',\"; read i; done", "A=($(ls)); K=\"'${#A[@]}'\"",
        "for ((i=0; i<10**9; i++)); do K=\"'$i'\"; done",
        "for ((i=0; i<1000000000; i++)); do K=\"'$i'\"; done",
        "for i in $(seq 1000000000); do K=\"'$i'\"; done", "i=0; while ((i < 1)); do K=\"'a'\"; done"}) {
    CAPTURE(loop);
    CHECK(bash("K=; " + loop + create).starts_with("t[f]/? not-understood@"));
  }
  CHECK(bash("for ((i=0; i<$N; i++)); do echo \"create 't$i', 'f'\" | hbase shell; done") ==
        "t$i[f]/1 unknown-name@1");
  CHECK(bash("i=0; while [ $i -lt $N ]; do echo \"create 't$i', 'f'\" | hbase shell; let i++; done") ==
        "t$i[f]/1 unknown-name@1");
}

}  // namespace hbplan::testing
