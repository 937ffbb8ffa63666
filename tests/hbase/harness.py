"""A standalone HBase on loopback, and the ways to talk to it. Run alone, it serves until interrupted."""

import contextlib
import functools
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / os.environ.get("HBPLAN_BUILD", "build")
WORK = BUILD / "hbase"

OPENED = "java.io java.nio sun.nio.ch java.lang java.lang.reflect java.util java.util.concurrent"
OPENED += " jdk.internal.ref jdk.internal.misc sun.net.dns sun.net.util"
JAVA = [
    "java",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-Dfile.encoding=UTF-8",
    "-Djava.net.preferIPv4Stack=true",
    "-Dorg.apache.hbase.thirdparty.io.netty.tryReflectionSetAccessible=true",
    f"-Dlog4j2.configurationFile={HERE / 'log4j2.properties'}",
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED.split()),
]


def jars(profile="server"):
    path = (WORK / f"{profile}.classpath").read_text().split(os.pathsep)
    return os.pathsep.join(jar for jar in path if "slf4j-reload4j" not in jar)  # Hadoop's second logger.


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


def compile_java(sources, into):
    run(["javac", "-proc:none", "-encoding", "UTF-8", "-cp", jars(), "-d", into, *sources])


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


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def site_xml(folder):
    settings = {
        "hbase.tmp.dir": folder / "tmp",
        "hbase.rootdir": (folder / "root").as_uri(),
        "hadoop.tmp.dir": folder / "hadoop",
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
def serve():
    """Starts a server in a scratch folder, and removes both afterwards."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="hbplan-hbase-") as name:
        folder = Path(name)
        (folder / "hbase-site.xml").write_text(site_xml(folder))
        for pages in ("regionserver", "static"):  # The jars have no web pages, and /jmx needs none.
            (folder / "hbase-webapps" / pages).mkdir(parents=True)
        log = folder / "server.log"
        # setpriv ends the server even if this process is killed outright.
        command = ["setpriv", "--pdeathsig", "KILL", *JAVA, "-Xmx2g", "-Dlog.level=INFO"]
        command += [f"-Djava.io.tmpdir={folder}", "-cp", f"{folder}{os.pathsep}{jars()}"]
        command += ["org.apache.hadoop.hbase.master.HMaster", "start"]
        with log.open("w") as output:
            server = subprocess.Popen(command, stdout=output, stderr=output, cwd=folder)
        try:
            deadline = time.monotonic() + 300
            while "Master has completed initialization" not in (text := log.read_text(errors="replace")):
                assert server.poll() is None and time.monotonic() < deadline, text[-6000:]
                time.sleep(0.2)
            yield HBase(folder)
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt), serve() as hbase:
        print(f"export HBPLAN_HBASE={hbase.folder}", flush=True)
        signal.pause()
