"""The guard's calls for asyncio: the blocking ones, each run on a thread."""

import asyncio
import functools
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, Unpack

from ._daemon import StrPath
from ._guard import TIMEOUT_S, Guard
from ._stream import Stream
from ._types import Audience

B = TypeVar("B")
P = ParamSpec("P")
T = TypeVar("T")

# The loop's own executor has so few threads that a handful of waits would hold up every check.
MAX_THREADS = 512


class Threaded(Generic[B]):
    def __init__(self, blocking: B, threads: ThreadPoolExecutor) -> None:
        self.blocking = blocking
        self._threads = threads


def threaded(
    method: Callable[Concatenate[B, P], T],
) -> Callable[Concatenate[Threaded[B], P], Coroutine[Any, Any, T]]:
    @functools.wraps(method)
    async def call(self: Threaded[B], /, *args: P.args, **kwargs: P.kwargs) -> T:
        work = functools.partial(method, self.blocking, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    return call


class AsyncStream(Threaded[Stream]):
    """A Stream whose `write` and `end` are awaited."""

    write = threaded(Stream.write)
    end = threaded(Stream.end)

    def close(self) -> None:
        """Drops what is held, without waiting for the guard."""
        self._threads.submit(self.blocking.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncGuard(Threaded[Guard]):
    """A Guard whose calls are awaited. Cancelling a call does not undo it."""

    def __init__(self, guard: Guard) -> None:
        super().__init__(guard, ThreadPoolExecutor(MAX_THREADS, "sotto"))

    @classmethod
    async def launch(
        cls,
        home: StrPath | None = None,
        *,
        policy: StrPath | None = None,
        timeout: float = TIMEOUT_S,
    ) -> Self:
        """See Guard.launch."""
        return cls(await asyncio.to_thread(Guard.launch, home, policy=policy, timeout=timeout))

    check = threaded(Guard.check)
    answer = threaded(Guard.answer)
    start = threaded(Guard.start)
    read_back_ended = threaded(Guard.read_back_ended)
    reply = threaded(Guard.reply)
    tap = threaded(Guard.tap)
    cancel = threaded(Guard.cancel)
    wait = threaded(Guard.wait)
    verify = threaded(Guard.verify)
    register_key = threaded(Guard.register_key)
    revoke_key = threaded(Guard.revoke_key)
    close = threaded(Guard.close)

    def stream(self, *, sources: Sequence[str] = (), **audience: Unpack[Audience]) -> AsyncStream:
        """Checks a reply that arrives in pieces."""
        return AsyncStream(self.blocking.stream(sources=sources, **audience), self._threads)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
