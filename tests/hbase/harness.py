"""A standalone HBase on loopback, and the ways to talk to it. Run alone, it serves until interrupted."""

import contextlib
import functools
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / os.environ.get("HBPLAN_BUILD", "build")
WORK = BUILD / "hbase"

# jars("client-1.2.6") and jars("server-1.7.2") give their class paths.
CLIENT_VERSIONS = ("1.2.6", "1.7.2", "2.1.10", "2.4.17", "3.0.0-beta-1")
OLD_SERVER_VERSIONS = ("1.7.2", "2.4.18")

OPENED = "java.io java.nio sun.nio.ch java.lang java.lang.reflect java.util java.util.concurrent"
OPENED += " jdk.internal.ref jdk.internal.misc sun.net.dns sun.net.util"
JAVA_OPTIONS = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-Dfile.encoding=UTF-8",
    "-Djava.net.preferIPv4Stack=true",
    "-Dorg.apache.hbase.thirdparty.io.netty.tryReflectionSetAccessible=true",
    f"-Dlog4j2.configurationFile={HERE / 'log4j2.properties'}",
    f"-Dlog4j.configuration={(HERE / 'log4j.properties').as_uri()}",
]
JAVA = [
    "java",
    *JAVA_OPTIONS,
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED.split()),
]


def java_8():
    """The words that start Java 8. Without it the check is skipped."""
    path = WORK / "java8/bin/java"
    if not path.exists():
        pytest.skip("no Java 8: scripts/test-hbase installs it where there is micromamba")
    return [str(path), *JAVA_OPTIONS]


def jars(profile="server"):
    path = (WORK / f"{profile}.classpath").read_text().split(os.pathsep)
    if any("log4j-slf4j-impl" in jar for jar in path):
        path = [jar for jar in path if "slf4j-reload4j" not in jar]  # Hadoop's second logger.
    return os.pathsep.join(path)


def run(command, stdin="", check=True, **options):
    """Runs to its end and gives the CompletedProcess. With `check`, a failure shows what it printed."""
    command = [str(word) for word in command]
    done = subprocess.run(
        command, input=stdin, capture_output=True, text=True, errors="replace", timeout=900, **options
    )
    assert not check or done.returncode == 0, f"{done.stdout[-3000:]}\n{done.stderr[-6000:]}"
    return done


def tsv(lines):
    return "".join("\t".join(map(str, fields)) + "\n" for fields in lines)


def simulate(spec, folder):
    """The JSON report for a spec given as a dict, whatever its findings."""
    path = folder / "spec.yaml"
    path.write_text(json.dumps(spec))
    command = [BUILD / "hbplan", "simulate", path, "--format", "json", "--fail-on", "never"]
    return json.loads(run(command).stdout)


def compile_java(sources, into, profile="server"):
    """`sources` may start with options, such as --release 8."""
    run(["javac", "-proc:none", "-encoding", "UTF-8", "-cp", jars(profile), "-d", into, *sources])


@functools.cache
def drivers():
    """The folder that holds the classes of java/."""
    sources = sorted((HERE / "java").glob("*.java"))
    classes, stamp = WORK / "classes", WORK / "classes.stamp"
    if not stamp.exists() or any(source.stat().st_mtime > stamp.stat().st_mtime for source in sources):
        compile_java(sources, classes)
        stamp.touch()
    return classes


def java(main, *arguments, stdin="", classpath=()):
    """Runs a class with HBase's jars and the drivers at hand, and gives its standard output."""
    path = os.pathsep.join(map(str, [*classpath, drivers(), jars()]))
    return run([*JAVA, "-cp", path, main, *arguments], stdin).stdout


class HBase:
    """A running server. `folder` holds hbase-site.xml, server.log and the root folder `root`."""

    def __init__(self, folder):
        self.folder = Path(folder)

    def java(self, main, *arguments, stdin="", classpath=()):
        """As `java`, with HBaseConfiguration.create() pointing at this server."""
        return java(main, *arguments, stdin=stdin, classpath=[self.folder, *classpath])

    def shell_command(self):
        """The words that start the shell, or None where it cannot be had."""
        ruby = os.environ.get("HBASE_SHELL_RUBY")
        path = jars("jruby" if ruby else "shell").split(os.pathsep)
        if path == [""]:
            return None
        path.sort(key=lambda jar: "jruby-complete" not in jar)  # HBase has older copies of its libraries.
        path += [str(self.folder), *([ruby] if ruby else [])]
        return [*JAVA, "-cp", os.pathsep.join(path), "org.jruby.JarBootstrapMain"]


class OldHBase:
    """A running server of one of OLD_SERVER_VERSIONS. It and its clients run on Java 8."""

    def __init__(self, folder, version):
        self.folder, self.version, self.profile = Path(folder), version, f"server-{version}"

    def java(self, main, *arguments, stdin="", classpath=()):
        """Runs a class that was compiled with --release 8 against `profile`, and gives its output."""
        path = os.pathsep.join(map(str, [self.folder, *classpath, jars(self.profile)]))
        return run([*java_8(), "-cp", path, main, *arguments], stdin).stdout

    def shell(self, script, check=True, cwd=None):
        """As the `shell` fixture, in the shell of this version. Without its source the check is skipped."""
        variable = "HBASE_SHELL_RUBY_" + "_".join(self.version.split(".")[:2])
        if not (ruby := os.environ.get(variable)):
            pytest.skip(f"no shell of HBase {self.version}: set {variable} to its lib/ruby folder")
        path = sorted(jars(f"jruby-{self.version}").split(os.pathsep), key=lambda jar: "jruby-c" not in jar)
        start = ["org.jruby.JarBootstrapMain"]
        if self.version.startswith("1."):
            start = [f"-Dhbase.ruby.sources={ruby}", "org.jruby.Main", Path(ruby, "../../bin/hirb.rb")]
        file = self.folder / "script.rb"
        file.write_text(f"{script}\nexit\n")
        command = [*java_8(), "-cp", os.pathsep.join([*path, str(self.folder), ruby]), *start, "-n", file]
        return run(command, check=check, cwd=cwd or self.folder)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def site_xml(folder, is_distributed):
    settings = {
        "hbase.cluster.distributed": str(is_distributed).lower(),
        "hbase.tmp.dir": folder / "tmp",
        "hbase.rootdir": (folder / "root").as_uri(),
        "hadoop.tmp.dir": folder / "hadoop",
        "hbase.fs.tmp.dir": folder / "staging",
        "mapreduce.jobtracker.staging.root.dir": folder / "jobs",
        "hbase.unsafe.stream.capability.enforce": "false",
        "hbase.wal.provider": "filesystem",
        "hbase.zookeeper.quorum": "127.0.0.1",
        "hbase.zookeeper.property.clientPortAddress": "127.0.0.1",
        "hbase.zookeeper.property.clientPort": free_port(),
        "hbase.master.ipc.address": "127.0.0.1",
        "hbase.master.hostname": "localhost",
        "hbase.master.port": 0,
        "hbase.master.info.port": -1,
        "hbase.regionserver.ipc.address": "127.0.0.1",
        "hbase.unsafe.regionserver.hostname": "localhost",
        "hbase.regionserver.hostname": "localhost",  # Its name in 1.x.
        "hbase.regionserver.port": 0,
        "hbase.regionserver.info.bindAddress": "127.0.0.1",
        "hbase.regionserver.info.port": free_port(),
        "hbase.io.compress.zstd.codec": "org.apache.hadoop.hbase.io.compress.zstd.ZstdCodec",
        # The rest only shortens waits.
        "hbase.client.pause": 20,
        "hbase.hstore.compaction.throughput.lower.bound": 1 << 40,
        "hbase.hstore.compaction.throughput.higher.bound": 1 << 40,
        "hbase.regionserver.msginterval": 200,
        "hbase.master.wait.on.regionservers.interval": 100,
        "hbase.master.wait.on.regionservers.timeout": 100,
        "hbase.hfile.compaction.discharger.interval": 100,
        "hbase.procedure.remote.dispatcher.delay.msec": 5,
        "hbase.assignment.dispatch.wait.msec": 5,
    }
    properties = (f"<property><name>{k}</name><value>{v}</value></property>\n" for k, v in settings.items())
    return f"<configuration>\n{''.join(properties)}</configuration>\n"


@contextlib.contextmanager
def serve(old_version=None):
    """Starts a server in a scratch folder, and removes both afterwards. Gives an HBase or an OldHBase."""
    launcher, path = (java_8(), jars(f"server-{old_version}")) if old_version else (JAVA, jars())
    programs = [["master.HMaster", "start"]]
    # The ZooKeeper inside a standalone 1.x listens on every address, so there each part runs on its own.
    if is_distributed := (old_version or "").startswith("1."):
        programs += [["zookeeper.HQuorumPeer"], ["regionserver.HRegionServer", "start"]]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="hbplan-hbase-") as name, contextlib.ExitStack() as cleanup:
        folder = Path(name)
        (folder / "hbase-site.xml").write_text(site_xml(folder, is_distributed))
        for pages in ("regionserver", "static"):  # The jars have no web pages, and /jmx needs none.
            (folder / "hbase-webapps" / pages).mkdir(parents=True)
        log = folder / "server.log"
        # setpriv ends the server even if this process is killed outright.
        command = ["setpriv", "--pdeathsig", "KILL", *launcher, "-Xmx2g", "-Dlog.level=INFO"]
        command += [f"-Djava.io.tmpdir={folder}", "-cp", f"{folder}{os.pathsep}{path}"]
        output, processes = cleanup.enter_context(log.open("a")), []
        for main, *arguments in programs:
            words = [*command, f"org.apache.hadoop.hbase.{main}", *arguments]
            processes.append(subprocess.Popen(words, stdout=output, stderr=output, cwd=folder))
            cleanup.callback(processes[-1].wait)
            cleanup.callback(processes[-1].kill)
        deadline = time.monotonic() + 300
        while "Master has completed initialization" not in (text := log.read_text(errors="replace")):
            assert all(each.poll() is None for each in processes) and time.monotonic() < deadline, text[
                -6000:
            ]
            time.sleep(0.2)
        yield OldHBase(folder, old_version) if old_version else HBase(folder)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt), serve(*sys.argv[1:]) as hbase:
        print(hbase.folder if sys.argv[1:] else f"export HBPLAN_HBASE={hbase.folder}", flush=True)
        signal.pause()
