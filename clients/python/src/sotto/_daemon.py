"""The bundled guard as a child process."""

import json
import os
import queue
import shutil
import subprocess
import tempfile
import threading
from collections import deque
from contextlib import ExitStack
from pathlib import Path

from ._types import Refused

PROGRAM = Path(__file__).parent / "bin" / "sotto"
START_TIMEOUT_S = 30
STOP_TIMEOUT_S = 3

StrPath = str | os.PathLike[str]


class Daemon:
    """Also ends when this process is killed, as that closes its standard input."""

    def __init__(self, home: StrPath | None, policy: StrPath | None) -> None:
        if home is not None and policy is not None:
            raise ValueError("a home of your own keeps its policy in its policy.yaml")
        self._owner = os.getpid()
        with ExitStack() as undo:
            if home is None:
                home = tempfile.mkdtemp(prefix="sotto-")
                undo.callback(shutil.rmtree, home, ignore_errors=True)
            folder = Path(home).expanduser().absolute()
            furnish(folder, policy)
            environment = os.environ | {"SOTTO_HOME": str(folder)}
            self.token = create_token(environment)
            self.process = subprocess.Popen(
                [PROGRAM, "serve", "--guard-only", "--exit-with-stdin", "--json"],
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # Ctrl-C is the host's, which may have more to say
            )
            undo.callback(self._end_process)
            self.socket = self._await_socket()
            self._undo = undo.pop_all()

    def stop(self) -> None:
        if os.getpid() == self._owner:  # not a fork, which only borrows the guard
            self._undo.close()

    def _end_process(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(STOP_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        if self.process.stdin:
            self.process.stdin.close()

    def _await_socket(self) -> str:
        ready: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        last_lines: deque[str] = deque(maxlen=10)
        output = self.process.stdout
        assert output

        def drain() -> None:  # to the end, or a full pipe would stall the guard
            with output:
                for line in output:
                    if line.startswith(b"{") and (event := json.loads(line)).get("socket"):
                        ready.put(event["socket"])
                    else:
                        last_lines.append(line.decode(errors="replace"))
            ready.put(None)

        threading.Thread(target=drain, name="sotto-output", daemon=True).start()
        try:
            if socket := ready.get(timeout=START_TIMEOUT_S):
                return socket
        except queue.Empty:
            last_lines.append(f"no sign of it in {START_TIMEOUT_S} s")
        raise not_started("".join(last_lines))


def furnish(home: Path, policy: StrPath | None) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (config := home / "config.yaml").exists():
        config.write_text("listen: none\n")
    if policy is not None:
        shutil.copyfile(Path(policy).expanduser(), home / "policy.yaml")


def create_token(environment: dict[str, str]) -> str:
    try:
        result = subprocess.run(
            [PROGRAM, "token", "create", "python", "--json"],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=START_TIMEOUT_S,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise not_started(str(error)) from error
    if result.returncode:
        raise not_started(result.stderr or result.stdout)
    return str(json.loads(result.stdout)["token"])


def not_started(why: str) -> Refused:
    return Refused("unavailable", f"the guard did not start: {why.strip()}")
