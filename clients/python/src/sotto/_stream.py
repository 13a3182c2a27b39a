"""One reply, checked while it is being written."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Self, Unpack

from ._transport import Transport, text_of
from ._types import Audience, Decision, Refused


class Stream:
    """After any failure it releases nothing more, and `end` withholds the rest.

    Leaving its `with` block before `end` drops what is held.
    """

    def __init__(self, transport: Transport, sources: Sequence[str], audience: Audience) -> None:
        self._transport = transport
        self._sources = sources
        self._audience = audience
        self._lock = threading.Lock()
        self._path = ""
        self._pieces: list[str] = []
        self._error: Refused | None = None

    def write(self, text: str, **audience: Unpack[Audience]) -> str:
        """Returns what may be spoken now. A change of audience holds from here on."""
        with self._lock:
            self._pieces.append(text)
            if self._error is None:
                try:
                    body = self._body(text, audience)
                    return self._transport.call("POST", self._open(), body, text_of("say"))
                except Refused as error:
                    self._error = error
            return ""

    def end(self, **audience: Unpack[Audience]) -> Decision:
        """Decides on what `write` has not released."""
        with self._lock:
            if self._error is None:
                try:
                    body = self._body("", audience) | {"end": True}
                    decision = self._transport.call("POST", self._open(), body, Decision._read)
                except Refused as error:
                    self._error = error
                else:
                    self._forget()
                    return decision
            text = "".join(self._pieces)
            self._pieces.clear()
            return Decision._unchecked(text, self._error)

    def close(self) -> None:
        """Drops what is held, as when the user interrupts."""
        with self._lock:
            if self._path:
                with suppress(Refused):
                    self._transport.call("DELETE", self._path, None, dict)
            self._forget()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _body(self, text: str, audience: Audience) -> dict[str, object]:
        self._audience = self._audience | audience
        return {**self._audience, "text": text}

    def _open(self) -> str:
        if not self._path:
            body = {"sources": self._sources}
            self._path = "/v1/streams/" + self._transport.call(
                "POST", "/v1/streams", body, text_of("id")
            )
        return self._path

    def _forget(self) -> None:
        self._path = ""
        self._pieces.clear()
        self._error = Refused("closed", "the stream has ended")
