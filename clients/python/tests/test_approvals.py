import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from sotto import Action, AsyncGuard, Guard, Refused, Voice

LIGHT: Action = {"type": "light.turn_on", "source": "user_voice"}
ORDER: Action = {"type": "order_food", "amount": 5, "currency": "USD", "source": "user_voice"}
PAYMENT: Action = ORDER | {"type": "send_money", "counterparty": "Sam"}
ACCEPTED: Voice = {"score": 0.8, "band": "accept", "speech_s": 1.0}


def refusal(call: Callable[..., object], *args: object) -> str | None:
    try:
        call(*args)
    except Refused as refused:
        return refused.code
    return None


def test_a_read_back_from_a_private_source_goes_to_the_phone(guard: Guard) -> None:
    start = partial(guard.start, LIGHT | {"type": "cover.close_cover"}, user="ada")
    assert start(room="others").tier == "voice"
    request = start(room="others", sources=["bank"])
    assert (request.tier, request.cause) == ("phone_tap", "private_readback")


def test_a_yes_permits_that_action_once(guard: Guard) -> None:
    request = guard.start(ORDER, user="ada", room="alone")
    assert (request.state, request.tier, request.permit) == ("waiting", "voice", None)
    assert refusal(guard.verify, request.permit, ORDER) == "bad_signature"
    guard.read_back_ended(request)
    cuts = {"accept": 0.6, "reject": 0.3}
    permit = guard.reply(request, "yes", voice={"score": 0.8}, voice_cuts=cuts).permit
    assert refusal(guard.verify, permit, ORDER | {"amount": 6}) == "action_changed"
    with ThreadPoolExecutor(8) as threads:
        codes = list(threads.map(lambda _: refusal(guard.verify, permit, ORDER), range(8)))
    assert (codes.count(None), codes.count("replayed")) == (1, 7)


@pytest.mark.parametrize(
    ("doubt", "cause"),
    [
        ({"voice": {"score": 0.1, "band": "reject"}}, "doubtful_voice"),
        ({"second_voice": True}, "second_voice"),
        ({"began": datetime.now() - timedelta(seconds=1)}, "early_answer"),
    ],
)
def test_doubt_goes_to_the_phone(guard: Guard, doubt: dict[str, object], cause: str) -> None:
    request = guard.read_back_ended(guard.start(ORDER, user=cause, room="alone"))
    request = guard.reply(request.id, "yes", **{"voice": ACCEPTED} | doubt)
    assert (request.state, request.tier, request.cause) == ("waiting", "phone_tap", cause)


def test_numbers_keep_every_digit(guard: Guard) -> None:
    exact, near = Decimal("0.10000000000000000000001"), Decimal("0.1")
    action = LIGHT | {"amount": exact, "currency": "USD", "params": {"levels": [exact]}}
    request = guard.start(action, user="ben")
    assert (request.action["amount"], request.action["params"]) == (exact, action["params"])
    for change in ({"amount": near}, {"params": {"levels": [near]}}):
        assert refusal(guard.verify, request.permit, action | change) == "action_changed"
    guard.verify(request.permit, request.action)


@pytest.mark.parametrize(
    "fault", [{"amount": Decimal("NaN")}, {"amount": "lots"}, {"params": {1: 2}}, {"amuont": 1}]
)
def test_a_bad_action_is_refused(guard: Guard, fault: dict[str, object]) -> None:
    assert refusal(partial(guard.start, user="ada"), LIGHT | fault) == "bad_request"


async def test_a_tap_wakes_all_who_wait(guard: Guard) -> None:
    aguard, phone = AsyncGuard(guard), ec.generate_private_key(ec.SECP256R1())
    pem = phone.public_key().public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    sign = partial(phone.sign, signature_algorithm=ec.ECDSA(hashes.SHA256()))
    key_id = await aguard.register_key("cleo", pem)
    request = await aguard.start(PAYMENT, user="cleo")
    assert (await aguard.wait(request, timeout=0.05)).state == "waiting"

    # More than the event loop has threads of its own.
    waits = asyncio.gather(*(aguard.wait(request, timeout=30) for _ in range(40)))
    await asyncio.sleep(0.05)
    assert refusal(guard.tap, request, key_id, sign(b"something else")) == "bad_signature"
    request = await aguard.tap(request, key_id, sign(request.message))
    assert {(r.state, r.permit) for r in await waits} == {("approved", request.permit)}
    await aguard.revoke_key(key_id)
    assert refusal(guard.verify, request.permit, PAYMENT) == "key_revoked"


def test_cancelling_voids_a_permit(guard: Guard) -> None:
    request = guard.start(LIGHT, user="ada")
    assert guard.cancel(request).state == "rejected"
    assert refusal(guard.verify, request.permit, LIGHT) == "cancelled"
    assert refusal(guard.wait, "0" * 32) == "not_found"


def test_a_dead_guard_refuses(doomed: Guard, kill: Callable[[], None]) -> None:
    request = doomed.start(LIGHT, user="ada")
    kill()
    assert refusal(doomed.verify, request.permit, LIGHT) == "unavailable"
    assert refusal(doomed.wait, request) == "unavailable"
    assert refusal(partial(doomed.start, user="ada"), LIGHT) == "unavailable"


@pytest.mark.parametrize("answer", [b"", b"HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\n<html>"])
def test_a_lost_answer_refuses_and_is_not_asked_for_again(answer: bytes) -> None:
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as thread:
        client = Guard(f"127.0.0.1:{server.getsockname()[1]}", "token")
        code = thread.submit(refusal, client.verify, "permit", LIGHT)
        with server.accept()[0] as connection:
            connection.recv(4096)
            connection.sendall(answer)
            connection.shutdown(socket.SHUT_WR)
            assert code.result() == "unavailable"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
