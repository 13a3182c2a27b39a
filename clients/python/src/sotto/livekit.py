"""The guard as a LiveKit agent's speech and caption nodes."""

import asyncio
import weakref
from collections import Counter
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import aclosing
from typing import Any

from livekit import rtc
from livekit.agents import Agent, ModelSettings

from ._filter import ReplyFilter

__all__ = ["GuardedAgent"]


class Deliveries:
    """Speech and captions each check their own copy of a reply, and share its one delivery."""

    def __init__(self, replies: ReplyFilter) -> None:
        self._replies = replies
        self._sent: list[asyncio.Task[bool]] = []
        self._asked: Counter[str] = Counter()

    async def deliver(self, node: str, text: str) -> bool:
        # One turn may hold several replies, and both nodes meet them in the same order.
        index = self._asked[node]
        self._asked[node] += 1
        if index == len(self._sent):
            self._sent.append(asyncio.create_task(self._replies.deliver(text)))
        return await asyncio.shield(self._sent[index])


class GuardedAgent(Agent):
    """An Agent whose speech, captions and chat history hold only what may be said."""

    def __init__(self, replies: ReplyFilter, **agent_options: Any) -> None:  # noqa: ANN401
        super().__init__(**agent_options)
        self.__replies = replies
        self.__turns: dict[int, Deliveries] = {}

    async def tts_node(
        self, text: AsyncIterable[str], model_settings: ModelSettings
    ) -> AsyncIterator[rtc.AudioFrame]:
        checked = self.__checked("speech", text, model_settings)
        async with aclosing(Agent.default.tts_node(self, checked, model_settings)) as audio:
            async for frame in audio:
                yield frame

    def transcription_node(
        self, text: AsyncIterable[str], model_settings: ModelSettings
    ) -> AsyncIterable[str]:
        return self.__checked("captions", text, model_settings)

    async def __checked(
        self, node: str, text: AsyncIterable[str], turn: ModelSettings
    ) -> AsyncIterator[str]:
        replies = self.__replies
        stream = None
        try:
            async for piece in text:
                stream = stream or replies.stream()
                if say := await stream.write(piece, **replies.audience()):
                    yield say
            if stream is None:
                return
            decision = await stream.end(**replies.audience())
        finally:
            if stream:
                stream.close()
        withheld = decision.send_to_phone
        if withheld is not None and not await self.__deliveries(turn).deliver(node, withheld):
            yield decision.undelivered
        elif decision.say:
            yield decision.say

    def __deliveries(self, turn: ModelSettings) -> Deliveries:
        # The settings object is all that both nodes are given of a turn, and it is unhashable.
        if id(turn) not in self.__turns:
            self.__turns[id(turn)] = Deliveries(self.__replies)
            weakref.finalize(turn, self.__turns.pop, id(turn))
        return self.__turns[id(turn)]
