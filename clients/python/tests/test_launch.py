import os
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path

import pytest

from sotto import Action, Guard, Refused

LIGHT: Action = {"type": "light.turn_on", "source": "user_voice"}
BARE_PYTHON = [sys.executable, "-S"]  # sees the installed wheel, and no other package


def test_the_quickstart_needs_only_the_wheel() -> None:
    example = Path(__file__).parents[1] / "examples" / "quickstart.py"
    said, read_back, state = subprocess.check_output(
        [*BARE_PYTHON, example], text=True
    ).splitlines()
    assert said == "The fare is $3. Your balance is on your phone."
    assert "$18.50" in read_back
    assert state == "approved"


def test_a_temporary_home_is_private_and_goes_away(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("TMPDIR", "/tmp")  # a longer path would move the socket elsewhere
    monkeypatch.setattr("tempfile.tempdir", None)
    with Guard.launch() as guard:
        home = Path(guard.address).parents[1]
        assert home.stat().st_mode & 0o077 == 0
    assert not home.exists()
    with pytest.raises(ProcessLookupError):
        os.kill(guard.pid, 0)
    assert guard.check("Hello.").error.code == "unavailable"


def test_a_home_remembers_what_was_spent(tmp_path: Path) -> None:
    order = LIGHT | {"amount": 150, "currency": "USD"}
    with Guard.launch(tmp_path) as guard:
        guard.verify(guard.start(order, user="ada").permit, order)
        with pytest.raises(Refused, match="did not start"):
            Guard.launch(tmp_path)
        assert guard.check("Hello.").error is None
    with Guard.launch(tmp_path) as guard:
        assert guard.start(order, user="ada").rule == "daily_total"


def test_a_policy_is_used_or_its_fault_is_named(tmp_path: Path) -> None:
    policy = tmp_path / "mine.yaml"
    policy.write_text("rules:\n  - {id: never, when: {}, tier: deny, reason: Never}\n")
    with Guard.launch(policy=policy) as guard:
        assert guard.start(LIGHT, user="ada").state == "rejected"
    policy.write_text("rules:\n  - {id: typo, when: {tpye: x}, tier: none, reason: Never}\n")
    with pytest.raises(Refused, match="tpye"):
        Guard.launch(policy=policy)


def test_the_guard_outlives_a_fork_but_not_its_host(tmp_path: Path) -> None:
    script = """if True:
        import os, sys, sotto
        guard = sotto.Guard.launch(sys.argv[1])
        guard.check("Hello.")
        if not os.fork():
            sys.exit(guard.check("Hello.").error)
        print(os.wait()[1], guard.check("Hello.").error, guard.address, guard.token, flush=True)
        sys.stdin.read()
    """
    command = [*BARE_PYTHON, "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as host:
        fork_status, error, address, token = host.stdout.readline().split()
        assert (fork_status, error) == ("0", "None")
        guard = Guard(address, token)
        assert guard.check("Hello.").error is None
        host.kill()
    deadline = time.monotonic() + 10
    while guard.check("Hello.").error is None:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_wheel_carries_what_its_program_must_be_passed_on_with() -> None:
    notices = files("sotto") / "notices"
    assert "LGPL-2.1" in (notices / "THIRD-PARTY-LICENCES.txt").read_text(errors="replace")
    sources = " ".join(source.name for source in (notices / "source").iterdir())
    assert "go-audio-resampler" in sources and "sotto.tar.gz" in sources
