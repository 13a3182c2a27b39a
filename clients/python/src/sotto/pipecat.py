"""The guard as a step of a Pipecat pipeline."""

import copy
from collections.abc import Collection, Mapping

from pipecat.frames.frames import (
    AggregatedTextFrame,
    CancelFrame,
    EagerTranscriptionFrame,
    EndFrame,
    Frame,
    FunctionCallResultFrame,
    InterimTranscriptionFrame,
    InterruptionFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMTextFrame,
    TextFrame,
    TranscriptionFrame,
    TTSSpeakFrame,
    UserStartedSpeakingFrame,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from ._async import AsyncStream
from ._filter import ReplyFilter

__all__ = ["GuardProcessor"]

HEARD = (TranscriptionFrame, InterimTranscriptionFrame, EagerTranscriptionFrame)


class GuardProcessor(FrameProcessor):
    """Goes straight after the LLM, so that speech and the context get only what may be said.

    `tool_sources` gives tools' source tags by name. They hold from a tool's result until the user
    speaks again after a finished reply.
    """

    def __init__(
        self,
        replies: ReplyFilter,
        *,
        tool_sources: Mapping[str, Collection[str]] | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(name=name)
        self._replies = replies
        self._stream: AsyncStream | None = None
        self._tool_sources = tool_sources or {}
        self._tags: set[str] = set()
        self._reply_tags: set[str] = set()
        self._tags_answered = False
        self._in_reply = False
        self._cut_off = False
        self._append_to_context = True

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, InterruptionFrame | CancelFrame):
            self._cut_off = self._cut_off or self._in_reply
            self._drop_reply()
        elif isinstance(frame, FunctionCallResultFrame):
            self._tags.update(self._tool_sources.get(frame.function_name, ()))
            self._tags_answered = False
        elif isinstance(frame, UserStartedSpeakingFrame):
            if self._tags_answered:
                self._tags.clear()
        elif direction is FrameDirection.DOWNSTREAM:
            if isinstance(frame, LLMFullResponseStartFrame | LLMFullResponseEndFrame | EndFrame):
                await self._end_reply()
                self._in_reply = isinstance(frame, LLMFullResponseStartFrame)
                self._cut_off = False
            elif isinstance(frame, TTSSpeakFrame):
                frame = await self._checked(frame)
            elif isinstance(frame, TextFrame) and not (frame.skip_tts or isinstance(frame, HEARD)):
                if self._in_reply or isinstance(frame, LLMTextFrame):
                    await self._write(frame)
                    return
                frame = await self._checked(frame)
        await self.push_frame(frame, direction)

    async def _checked(self, frame: TextFrame | TTSSpeakFrame) -> Frame:
        say = await self._replies.check(frame.text)
        if say != frame.text:
            frame = copy.copy(frame)  # the host may queue its frame again
            frame.text = say
            if isinstance(frame, AggregatedTextFrame):
                frame.raw_text = None
        return frame

    async def _write(self, frame: TextFrame) -> None:
        if self._cut_off:  # the tail of a secret looks harmless without its head
            return
        self._in_reply = True
        self._append_to_context = frame.append_to_context
        if self._stream is None:
            self._stream = self._replies.stream(*self._tags)
            self._reply_tags = set(self._tags)
        text = frame.text + " " if isinstance(frame, AggregatedTextFrame) else frame.text
        await self._say(await self._stream.write(text, **self._replies.audience()))

    async def _end_reply(self) -> None:
        if self._stream:
            decision = await self._stream.end(**self._replies.audience())
            self._drop_reply()
            self._tags_answered = self._reply_tags == self._tags
            await self._say(await self._replies.settle(decision))

    def _drop_reply(self) -> None:
        if self._stream:
            self._stream.close()
        self._stream, self._in_reply = None, False

    async def _say(self, text: str) -> None:
        if text:
            frame = LLMTextFrame(text)
            frame.append_to_context = self._append_to_context
            await self.push_frame(frame)
