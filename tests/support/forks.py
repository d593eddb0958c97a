"""The `livemines` command, forked from a process that has already imported it.

Imports are nearly all of a node's start. Each fork is still a real process that runs the real
entry point, with its own arguments, environment, directory and standard streams.
"""

import atexit
import gc
import json
import os
import pkgutil
import runpy
import signal
import subprocess
import sys
from functools import cache
from importlib import import_module

COMMAND = sys.executable, "-m", "livemines"
_READ_AT_START = "PYTHON", "LD_", "LC_", "LANG", "TZ", "PROMETHEUS_"


def launch(command, *, env, cwd, stdout, stderr, stdin=os.devnull):
    """Like `Popen`, with paths for the streams. It forks where that makes no difference."""
    command, changed = list(map(str, command)), env.items() - os.environ.items()
    if tuple(command[:3]) == COMMAND and not any(k.startswith(_READ_AT_START) for k, _ in changed):
        streams = [str(path) for path in (stdin, stdout, stderr)]
        return _Fork(_ask("fork", command[3:], env, str(cwd), streams))
    with open(stdin) as source, open(stdout, "a") as out, open(stderr, "a") as err:  # noqa: PTH123
        return subprocess.Popen(command, env=env, cwd=cwd, stdin=source, stdout=out, stderr=err)


class _Fork:
    def __init__(self, pid):
        self.pid = pid
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask("poll", self.pid)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


@cache
def _parent():
    env = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    parent = subprocess.Popen([sys.executable, "-P", __file__], env=env, **pipes)
    atexit.register(parent.stdin.close)
    return parent


def _ask(*request):
    print(json.dumps(request), file=_parent().stdin, flush=True)
    answer = _parent().stdout.readline()
    assert answer, "livemines cannot be imported: see the first failed test's standard error"
    return json.loads(answer)


def _serve():
    """Returns only in a fork, with what it is to run."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl-C the fixtures still have to stop.
    gc.disable()
    for module in pkgutil.walk_packages(import_module("livemines").__path__, "livemines."):
        if "._" in module.name and "__main__" not in module.name:
            import_module(module.name)
    for library in ("aiosqlite", "alembic.command", "psycopg", "sqlalchemy.ext.asyncio"):
        import_module(library)  # The server imports these late.
    gc.freeze()
    gc.enable()
    running = set()
    while line := sys.stdin.readline():
        verb, *arguments = json.loads(line)
        if verb == "poll":
            pid, status = os.waitpid(arguments[0], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if pid else None
            running.discard(pid)
        elif answer := os.fork():
            running.add(answer)
        else:
            return arguments
        print(json.dumps(answer), flush=True)
    for pid in running:  # The tests were killed.
        os.kill(pid, signal.SIGKILL)
    os._exit(0)


def _become(arguments, env, cwd, streams):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    for number, path in enumerate(streams):
        opened = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND if number else os.O_RDONLY)
        os.dup2(opened, number)
        os.close(opened)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    runpy.run_module("livemines", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _become(*_serve())
