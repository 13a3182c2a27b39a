"""JSON over kept-alive HTTP connections, on a Unix socket or TCP."""

import http.client
import json
import os
import select
import socket
import time
from collections import deque
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, TypeVar
from urllib.parse import urlsplit

from ._types import Refused

T = TypeVar("T")

# Far below any server's idle limit, so that none closes a connection just as it is reused.
MAX_IDLE_S = 5.0

_encode_plain = json.JSONEncoder(allow_nan=False).encode
_decode = json.JSONDecoder(parse_float=Decimal).decode


def encode(value: object) -> str:
    """Writes JSON with every digit of a Decimal, which the json module cannot."""
    if isinstance(value, Decimal) and value.is_finite():
        return str(value)
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise TypeError("keys must be strings")
        return "{" + ",".join(f"{_encode_plain(k)}:{encode(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple | set | frozenset):
        return "[" + ",".join(map(encode, value)) + "]"
    return _encode_plain(value)


class UnixConnection(http.client.HTTPConnection):
    def __init__(self, path: str) -> None:
        super().__init__("localhost")
        self.path = path

    def connect(self) -> None:
        self.sock = socket.socket(socket.AF_UNIX)
        self.sock.settimeout(self.timeout)
        self.sock.connect(self.path)


def dialer(address: str) -> Callable[[], http.client.HTTPConnection]:
    if "://" not in address and ("/" in address or ":" not in address):
        return lambda: UnixConnection(address)
    url = urlsplit(address if "://" in address else f"http://{address}")
    kinds = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}
    if url.scheme not in kinds or not url.hostname or url.path.strip("/"):
        raise ValueError("an address is a socket's path, HOST:PORT or http(s)://HOST:PORT")
    return lambda: kinds[url.scheme](url.netloc)


class Transport:
    """Each call has a connection to itself, and is sent once: a lost answer may have had effect."""

    def __init__(self, address: str, token: str, timeout: float) -> None:
        token = token.strip()
        if not (token.isascii() and token.isprintable()):
            raise ValueError("this is not a token from `sotto token create`")
        self._dial = dialer(address)
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._timeout = timeout
        self._idle: deque[tuple[http.client.HTTPConnection, int, float]] = deque()

    def call(
        self,
        method: str,
        path: str,
        body: Mapping[str, object] | None,
        read: Callable[[dict[str, Any]], T],
        wait_s: float = 0,
    ) -> T:
        """Returns what `read` makes of the answer. Whatever goes wrong is a Refused."""
        try:
            fields = {key: value for key, value in (body or {}).items() if value is not None}
            payload = None if body is None else encode(fields).encode()
        except (TypeError, ValueError, RecursionError) as error:
            raise Refused("bad_request", str(error)) from error
        try:
            status, data = self._exchange(method, path, payload, self._timeout + wait_s)
            answer = _decode(data.decode() or "{}")
            if status // 100 != 2:
                raise Refused(answer["code"], answer["detail"])
            return read(answer)
        except (OSError, http.client.HTTPException) as error:
            raise Refused("unavailable", f"no answer from the guard ({error})") from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Refused("unavailable", "what answered is not a guard") from error

    def close(self) -> None:
        while idle := self._pop():
            idle[0].close()

    def _exchange(
        self, method: str, path: str, payload: bytes | None, timeout: float
    ) -> tuple[int, bytes]:
        connection = self._take()
        try:
            if connection.timeout != timeout:
                connection.timeout = timeout
                if connection.sock:
                    connection.sock.settimeout(timeout)
            connection.request(method, path, payload, self._headers)
            response = connection.getresponse()
            data = response.read()
        except BaseException:
            connection.close()
            raise
        if connection.sock:
            self._idle.append((connection, os.getpid(), time.monotonic()))
        return response.status, data

    def _take(self) -> http.client.HTTPConnection:
        while idle := self._pop():
            connection, pid, since = idle
            # After a fork it is the parent's. If it can be read from, the guard has hung up.
            if pid == os.getpid() and time.monotonic() - since < MAX_IDLE_S:
                poll = select.poll()
                poll.register(connection.sock, select.POLLIN)
                if not poll.poll(0):
                    return connection
            connection.close()
        return self._dial()

    def _pop(self) -> tuple[http.client.HTTPConnection, int, float] | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None


def text_of(field: str) -> Callable[[dict[str, Any]], str]:
    return lambda answer: str(answer[field])
