import os
import signal
from collections.abc import Callable, Iterator

import pytest

from sotto import Guard

# Before any framework is imported: no telemetry, no downloads and no cloud account.
for name in [name for name in os.environ if name.startswith(("LIVEKIT_", "OTEL_"))]:
    del os.environ[name]
os.environ |= {
    "ORT_DISABLE_TELEMETRY": "1",
    "OTEL_SDK_DISABLED": "true",
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}


@pytest.fixture(scope="session")
def guard() -> Iterator[Guard]:
    with Guard.launch(timeout=20) as guard:
        yield guard


@pytest.fixture
def doomed() -> Iterator[Guard]:
    """A guard that the test may kill or stop."""
    with Guard.launch(timeout=20) as guard:
        yield guard


@pytest.fixture
def kill(doomed: Guard) -> Callable[[], None]:
    def kill() -> None:
        os.kill(doomed.pid, signal.SIGKILL)
        while doomed.check("Hello.").error is None:
            pass

    return kill
