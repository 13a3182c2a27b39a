import asyncio
import os
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pytest

from sotto import AsyncGuard, Guard, ReplyFilter

REPLY = "The sky is clear. Your PIN is 4821."


def test_the_room_decides(guard: Guard) -> None:
    decision = guard.check(REPLY, room="others")
    assert decision.say.startswith("The sky is clear.")
    assert "4821" not in decision.say + decision.undelivered + repr(decision)
    assert (decision.send_to_phone, decision.level, decision.error) == (REPLY, "secret", None)
    assert decision.categories == ("code",)
    assert guard.check(REPLY).send_to_phone == REPLY
    for audience in ({"room": "alone"}, {"room": "others", "headphones": True}):
        heard = guard.check(REPLY, **audience)
        assert (heard.say, heard.send_to_phone) == (REPLY, None)


def test_a_source_withholds_the_whole_reply(guard: Guard) -> None:
    assert "sky" not in guard.check("The sky is clear.", sources=["bank"]).say
    stream = guard.stream(sources=["bank"])
    assert "sky" not in stream.write("The sky is clear. It is warm. ") + stream.end().say


@pytest.mark.parametrize("text", ["", "Grüße, 世界 🌍", 'A "quote" and a \\ and\r\na line.'])
def test_public_text_comes_back_as_it_was(guard: Guard, text: str) -> None:
    decision = guard.check(text, room="others")
    assert (decision.say, decision.error) == (text, None)


@pytest.mark.parametrize("mistake", [{"room": "Kitchen"}, {"rooom": "alone"}, {"room": object()}])
def test_a_mistaken_call_withholds(guard: Guard, mistake: dict[str, object]) -> None:
    decision = guard.check(REPLY, **mistake)
    assert decision.error.code == "bad_request"
    assert "4821" not in decision.say + str(decision.error)


def test_a_wrong_token_withholds(guard: Guard) -> None:
    with Guard(guard.address, "wrong") as stranger:
        assert stranger.check("Hello.", room="alone").error.code == "unauthorized"


def test_pieces_add_up_wherever_they_are_split(guard: Guard) -> None:
    whole = guard.check(REPLY, room="others")
    for cut in range(len(REPLY) + 1):
        stream = guard.stream(room="others")
        said = stream.write(REPLY[:cut]) + stream.write(REPLY[cut:])
        rest = stream.end()
        assert (said + rest.say, said + rest.undelivered) == (whole.say, whole.undelivered)
        assert rest.send_to_phone == REPLY


def test_someone_walks_in(guard: Guard) -> None:
    stream = guard.stream(room="alone")
    said = stream.write("Your PIN is 48") + stream.write("21. ", room="others") + stream.end().say
    assert "48" not in said


def test_a_closed_stream_stays_silent(guard: Guard) -> None:
    with guard.stream(room="others") as stream:
        stream.write("Your PIN is 48")
    assert stream.write("21. It is warm. ", room="alone") == ""
    assert stream.end().error.code == "closed"


def test_answers(guard: Guard) -> None:
    answers = [guard.answer(text) for text in ("no problem", "I can't confirm", "which one?")]
    assert answers == ["yes", "no", "unclear"]


def test_threads_each_get_their_own_answer(guard: Guard) -> None:
    texts = [f"It is {degrees} degrees." for degrees in range(100)] * 4
    with ThreadPoolExecutor(16) as threads:
        assert list(threads.map(lambda text: guard.check(text).say, texts)) == texts


def test_a_dead_guard_withholds(doomed: Guard, kill: Callable[[], None]) -> None:
    stream = doomed.stream(room="alone")
    assert stream.write("The sky is clear. Your ") == "The sky is clear. "
    kill()
    assert stream.write("PIN is 4821.") == ""
    for decision in (stream.end(), doomed.check(REPLY, room="alone")):
        assert "4821" not in decision.say + decision.undelivered
        assert (decision.send_to_phone, decision.error.code) == (REPLY, "unavailable")
    assert doomed.answer("yes") == "unclear"


async def test_a_slow_guard_withholds_and_leaves_the_loop_free(doomed: Guard) -> None:
    async with AsyncGuard(Guard(doomed.address, doomed.token, timeout=0.5)) as hasty:
        os.kill(doomed.pid, signal.SIGSTOP)
        try:
            os.waitpid(doomed.pid, os.WUNTRACED)
            checking = asyncio.create_task(hasty.check(REPLY, room="alone"))
            await asyncio.sleep(0.01)
            assert not checking.done()
            assert (await checking).error.code == "unavailable"
        finally:
            os.kill(doomed.pid, signal.SIGCONT)
        # The late answer, which holds the PIN, is not taken for this one.
        assert (await hasty.check("Hello.")).say == "Hello."


async def hang(_: str) -> None:
    await asyncio.Event().wait()


@pytest.mark.parametrize("send", [lambda _: False, lambda _: 1 / 0, hang])
async def test_a_failed_delivery_is_admitted(guard: Guard, send: Callable[[str], object]) -> None:
    replies = ReplyFilter(guard, send_to_phone=send, delivery_timeout=0.05)
    assert await replies.check(REPLY) == guard.check(REPLY).undelivered != guard.check(REPLY).say


@pytest.mark.parametrize("broken", ["audience", "sources"])
async def test_a_broken_callback_withholds(guard: Guard, broken: str) -> None:
    replies = ReplyFilter(guard, send_to_phone=lambda _: True, **{broken: lambda: 1 / 0})
    assert "ada@" not in await replies.check("Write to ada@example.com.")
