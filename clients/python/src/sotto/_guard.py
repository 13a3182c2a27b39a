"""The guard's calls, in their blocking form."""

import base64
import math
import os
import time
import weakref
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Self, Unpack
from urllib.parse import quote

from ._daemon import Daemon, StrPath
from ._stream import Stream
from ._transport import Transport, text_of
from ._types import Action, Audience, Decision, Refused, Request, Voice, VoiceCuts, log

TIMEOUT_S = 2.0
LONG_POLL_S = 20


class Guard:
    """A guard that is running, at a socket's path, HOST:PORT or URL. Threads may share it.

    If it fails or takes over `timeout` seconds, `check` and `stream` withhold,
    `answer` is "unclear", and every other call raises Refused.
    """

    def __init__(self, address: StrPath, token: str, *, timeout: float = TIMEOUT_S) -> None:
        self.address = os.fspath(address)
        self.token = token
        self.pid: int | None = None
        """The guard's process, if `launch` started it."""
        self._transport = Transport(self.address, token, timeout)
        self._closers = [weakref.finalize(self, self._transport.close).__call__]

    @classmethod
    def launch(
        cls,
        home: StrPath | None = None,
        *,
        policy: StrPath | None = None,
        timeout: float = TIMEOUT_S,
    ) -> Self:
        """Starts the bundled guard, which runs until `close` or the end of this process.

        Keys, spending totals and requests live in `home`. Without one they are temporary,
        and `policy` may name a policy file.
        """
        daemon = Daemon(home, policy)
        guard = cls(daemon.socket, daemon.token, timeout=timeout)
        guard.pid = daemon.process.pid
        # Tied to the transport, as a stream may outlive the last reference to its guard.
        guard._closers.append(weakref.finalize(guard._transport, daemon.stop).__call__)
        return guard

    def close(self) -> None:
        for close in self._closers:
            close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check(
        self, text: str, *, sources: Sequence[str] = (), **audience: Unpack[Audience]
    ) -> Decision:
        """Decides what of a reply may be spoken. `sources` tags where it came from: "bank"."""
        body = {**audience, "text": text, "sources": sources}
        try:
            return self._transport.call("POST", "/v1/check", body, Decision._read)
        except Refused as error:
            return Decision._unchecked(text, error)

    def stream(self, *, sources: Sequence[str] = (), **audience: Unpack[Audience]) -> Stream:
        """Checks a reply that arrives in pieces."""
        return Stream(self._transport, sources, audience)

    def answer(self, text: str) -> str:
        """Reads text as "yes", "no" or "unclear". It approves nothing: `reply` does."""
        try:
            return self._transport.call("POST", "/v1/answer", {"text": text}, text_of("answer"))
        except Refused as error:
            log.warning("An answer counts as unclear because it could not be read: %s", error)
            return "unclear"

    def start(
        self,
        action: Action,
        *,
        user: str,
        role: str | None = None,
        agent: str | None = None,
        approver: str | None = None,
        voice: Voice | None = None,
        voice_cuts: VoiceCuts | None = None,
        cannot_speak: bool = False,
        sources: Sequence[str] = (),
        **audience: Unpack[Audience],
    ) -> Request:
        """Asks for approval. `voice` is that of the command; the role is "owner" unless stated."""
        body = {
            **audience,
            "action": action,
            "user": user,
            "role": role,
            "agent": agent,
            "approver": approver,
            "voice": voice,
            "voice_cuts": voice_cuts,
            "cannot_speak": cannot_speak,
            "sources": sources,
        }
        return self._transport.call("POST", "/v1/approvals", body, Request._read)

    def read_back_ended(self, request: Request | str) -> Request:
        """Reports that `request.say` has been played to its end. No earlier yes counts."""
        return self._move(request, "read-back-ended", None)

    def reply(
        self,
        request: Request | str,
        text: str,
        *,
        voice: Voice,
        voice_cuts: VoiceCuts | None = None,
        second_voice: bool = False,
        began: datetime | None = None,
    ) -> Request:
        """Gives the spoken answer. `began` is when its first word started, by default now."""
        body = {
            "text": text,
            "voice": voice,
            "voice_cuts": voice_cuts,
            "second_voice": second_voice,
            "began": began and began.astimezone().isoformat(),
        }
        return self._move(request, "answer", body)

    def tap(self, request: Request | str, key_id: str, der: bytes) -> Request:
        """Approves with an ECDSA P-256 SHA-256 signature of `request.message`."""
        return self._move(request, "tap", {"key_id": key_id, "der": base64.b64encode(der).decode()})

    def cancel(self, request: Request | str) -> Request:
        """Rejects a request, and voids its permit if that is unspent."""
        return self._move(request, "cancel", None)

    def wait(self, request: Request | str, timeout: float = math.inf) -> Request:
        """Returns the request once it is settled, or as it stands after `timeout` seconds."""
        deadline = time.monotonic() + timeout
        while True:
            wait_s = min(max(deadline - time.monotonic(), 0), LONG_POLL_S)
            path = f"{path_of(request)}?wait_s={wait_s:.3f}"
            request = self._transport.call("GET", path, None, Request._read, wait_s)
            if request.state != "waiting" or time.monotonic() >= deadline:
                return request

    def verify(self, permit: str | None, action: Action) -> None:
        """Spends a permit on the action that is about to run, or raises Refused."""
        self._transport.call("POST", "/v1/verify", {"permit": permit or "", "action": action}, dict)

    def register_key(self, user: str, public_key: str | bytes) -> str:
        """Lets a P-256 key, given in PEM, tap for a user. Returns the key's id."""
        pem = public_key.decode(errors="replace") if isinstance(public_key, bytes) else public_key
        body = {"user": user, "public_key": pem}
        return self._transport.call("POST", "/v1/keys", body, text_of("key_id"))

    def revoke_key(self, key_id: str) -> None:
        """Also voids the unspent permits that the key approved."""
        self._transport.call("DELETE", f"/v1/keys/{quote(key_id, safe='')}", None, dict)

    def _move(
        self, request: Request | str, step: str, body: Mapping[str, object] | None
    ) -> Request:
        return self._transport.call("POST", f"{path_of(request)}/{step}", body, Request._read)


def path_of(request: Request | str) -> str:
    return "/v1/approvals/" + quote(request if isinstance(request, str) else request.id, safe="")
