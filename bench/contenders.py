"""Times one kind of call on each input: a JSON list comes in, and nanoseconds go out."""

import json
import secrets
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Call = Callable[[Any], object]


@contextmanager
def saysafe_check() -> Iterator[Call]:
    from saysafe import PrivacyGuard, Room

    guard = PrivacyGuard()
    yield lambda text: guard.check(text, room=Room.OTHERS_PRESENT)


@contextmanager
def saysafe_approval() -> Iterator[Call]:
    from saysafe import Action, ApprovalGuard, Room

    guard = ApprovalGuard(secret=secrets.token_bytes(32))

    def approve(payment: dict[str, Any]) -> None:
        action = Action(**payment, is_new_counterparty=False, source="user_voice")
        step = guard.start(action, room=Room.ALONE)
        step = guard.reply(step, step.challenge_word or "yes", voice_score=0.9)
        if step.token is None:
            raise RuntimeError(f"not approved: {step.reasons}")
        guard.verify(step.token, action)

    yield approve


@contextmanager
def client_check() -> Iterator[Call]:
    from sotto import Guard

    with tempfile.TemporaryDirectory() as home, Guard.launch(home=home) as guard:
        yield lambda text: guard.check(text, room="others")
        # A client that has lost its daemon withholds everything, and quickly.
        if guard.check("It is sunny.", room="others").say != "It is sunny.":
            raise RuntimeError("the guard was not answering")


def main() -> None:
    contenders = {c.__name__: c for c in (saysafe_check, saysafe_approval, client_check)}
    inputs = json.load(sys.stdin)
    times = []
    with contenders[sys.argv[1]]() as call:
        for value in inputs * 2:  # the first pass warms up
            began = time.perf_counter_ns()
            call(value)
            times.append(time.perf_counter_ns() - began)
    print(json.dumps(times[len(inputs) :]))


if __name__ == "__main__":
    main()
