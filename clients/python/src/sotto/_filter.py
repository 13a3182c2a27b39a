"""What every framework's hook needs of its host: who can hear, and a way to the phone."""

import asyncio
import inspect
from collections.abc import Callable, Sequence

from ._async import AsyncGuard, AsyncStream
from ._guard import Guard
from ._types import Audience, Decision, log


class ReplyFilter:
    """Joins a guard to one conversation.

    `send_to_phone(text)` may be async or blocking. It has failed if it raises, returns False or
    takes over `delivery_timeout` seconds. `audience()` is asked at every piece of a reply, and
    `sources()` at its first.
    """

    def __init__(
        self,
        guard: Guard | AsyncGuard,
        *,
        send_to_phone: Callable[[str], object],
        audience: Callable[[], Audience] = Audience,
        sources: Callable[[], Sequence[str]] = tuple,
        delivery_timeout: float = 5.0,
    ) -> None:
        self._guard = guard if isinstance(guard, AsyncGuard) else AsyncGuard(guard)
        self._send_to_phone = send_to_phone
        self._audience = audience
        self._sources = sources
        self._delivery_timeout = delivery_timeout

    def audience(self) -> Audience:
        """States every field, so that a stream keeps nothing of an earlier audience."""
        stated = Audience(room="unknown", headphones=False, discreet=False, shares_personal=False)
        try:
            return stated | self._audience()
        except Exception as error:
            log.warning("audience() raised %s, so strangers may be present", type(error).__name__)
            return stated | Audience(room="others")

    def stream(self, *more_sources: str) -> AsyncStream:
        return self._guard.stream(sources=self._tags(*more_sources))

    async def check(self, text: str) -> str:
        """Checks and delivers a whole reply, and returns what to say."""
        return await self.settle(
            await self._guard.check(text, sources=self._tags(), **self.audience())
        )

    async def settle(self, decision: Decision) -> str:
        """Delivers what was withheld, and returns the line that is then true."""
        if decision.send_to_phone is None or await self.deliver(decision.send_to_phone):
            return decision.say
        return decision.undelivered

    async def deliver(self, text: str) -> bool:
        try:
            async with asyncio.timeout(self._delivery_timeout):
                result = await asyncio.to_thread(self._send_to_phone, text)
                if inspect.isawaitable(result):
                    result = await result
        except Exception as error:
            log.warning("send_to_phone raised %s", type(error).__name__)  # it may quote the text
            return False
        return result is not False

    def _tags(self, *more: str) -> Sequence[str]:
        try:
            return [*self._sources(), *more]
        except Exception as error:
            log.warning("sources() raised %s, so the reply counts as secret", type(error).__name__)
            return ["otp"]
