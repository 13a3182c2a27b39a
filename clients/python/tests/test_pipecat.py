"""A real pipeline: the guard, Pipecat's speech service on a silent voice, and its context."""

import asyncio
from collections.abc import AsyncIterator, Callable

from pipecat.frames.frames import (
    EndFrame,
    Frame,
    FunctionCallResultFrame,
    InterruptionFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMTextFrame,
    TextFrame,
    TTSAudioRawFrame,
    TTSSpeakFrame,
    UserStartedSpeakingFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMAssistantAggregator
from pipecat.services.settings import TTSSettings
from pipecat.services.tts_service import TTSService
from pipecat.workers.runner import WorkerRunner

from sotto import Guard, ReplyFilter
from sotto.pipecat import GuardProcessor

PIECES = ["The sky is clear. ", "It is warm. ", "Your P", "IN is 48", "21. Keep", " it safe."]
REPLY = "".join(PIECES)


class SilentVoice(TTSService):
    def __init__(self) -> None:
        settings = TTSSettings(model=None, voice=None, language=None)
        super().__init__(push_start_frame=True, push_stop_frames=True, settings=settings)
        self.sentences: list[str] = []

    async def run_tts(self, text: str, context_id: str) -> AsyncIterator[Frame]:
        self.sentences.append(text.strip())
        yield TTSAudioRawFrame(bytes(480), self.sample_rate, 1, context_id=context_id)


class Call:
    def __init__(self, guard: Guard, room: str = "others", delivers: bool = True) -> None:
        self.phone: list[str] = []
        self.voice, self.context = SilentVoice(), LLMContext()

        async def send(text: str) -> bool:
            self.phone.append(text)
            return delivers

        replies = ReplyFilter(guard, send_to_phone=send, audience=lambda: {"room": room})
        processor = GuardProcessor(replies, tool_sources={"get_balance": {"bank"}})
        steps = [processor, self.voice, LLMAssistantAggregator(self.context)]
        self.worker = PipelineWorker(Pipeline(steps), enable_rtvi=False, enable_tracing=False)

    async def __aenter__(self) -> "Call":
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(self.worker)
        self.running = asyncio.create_task(runner.run())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.send(EndFrame())
        await asyncio.wait_for(self.running, 30)

    async def send(self, *frames: Frame | str) -> None:
        await self.worker.queue_frames(LLMTextFrame(f) if isinstance(f, str) else f for f in frames)

    async def reply(self, *pieces: str) -> None:
        await self.send(LLMFullResponseStartFrame(), *pieces, LLMFullResponseEndFrame())

    async def hears(self, text: str) -> None:
        async with asyncio.timeout(30):
            while text not in self.spoken:
                await asyncio.sleep(0.005)

    @property
    def spoken(self) -> str:
        return " ".join(self.voice.sentences)

    @property
    def remembered(self) -> str:
        return " ".join(message["content"] for message in self.context.get_messages())


async def test_a_split_secret_goes_to_the_phone_once(guard: Guard) -> None:
    async with Call(guard) as call:
        await call.send(LLMFullResponseStartFrame(), *PIECES[:-1])
        await call.hears("The sky is clear.")  # while the reply is still being written
        await call.send(PIECES[-1], LLMFullResponseEndFrame())
    assert call.spoken == call.remembered == guard.check(REPLY, room="others").say
    assert "48" not in call.spoken
    assert call.phone == [REPLY]


async def test_alone_hears_everything(guard: Guard) -> None:
    async with Call(guard, room="alone") as call:
        await call.reply(*PIECES)
    assert (call.spoken, call.remembered, call.phone) == (REPLY, REPLY, [])


async def test_a_failed_delivery_is_admitted(guard: Guard) -> None:
    async with Call(guard, delivers=False) as call:
        await call.reply(*PIECES)
    assert call.spoken == call.remembered == guard.check(REPLY, room="others").undelivered


async def test_text_from_outside_the_model_is_checked(guard: Guard) -> None:
    async with Call(guard) as call:
        await call.send(TTSSpeakFrame("Your PIN is 4821."), TextFrame("Your code is 4822."))
        await call.send("Your PIN is 48", "23.")  # with no start or end
    assert "48" not in call.spoken + call.remembered
    assert call.spoken.count("your phone") == 3
    assert call.phone == ["Your PIN is 4821.", "Your code is 4822.", "Your PIN is 4823."]


async def test_a_tool_tags_its_turn(guard: Guard) -> None:
    async with Call(guard) as call:
        await call.send(FunctionCallResultFrame("get_balance", "call", {}, "low"))
        await call.reply("Things look tight.")
        await call.hears("your phone")
        await call.send(UserStartedSpeakingFrame())
        await call.reply("The sky is clear.")
    assert call.spoken.endswith("The sky is clear.")
    assert call.phone == ["Things look tight."]


async def test_an_interruption_drops_what_is_held(guard: Guard) -> None:
    async with Call(guard) as call:
        await call.send(LLMFullResponseStartFrame(), *PIECES[:4])
        await call.hears("The sky is clear.")
        await call.send(InterruptionFrame())
        await asyncio.sleep(0.2)
        await call.send("21. Keep it safe.", LLMFullResponseEndFrame())
        await call.reply("Good ", "night.")
    assert call.spoken.replace(" It is warm.", "") == "The sky is clear. Good night."
    assert call.phone == []


async def test_a_guard_that_dies_withholds(doomed: Guard, kill: Callable[[], None]) -> None:
    async with Call(doomed, room="alone") as call:
        await call.send(LLMFullResponseStartFrame(), *PIECES[:2])
        await call.hears("The sky is clear.")
        kill()
        await call.send(*PIECES[2:], LLMFullResponseEndFrame(), TTSSpeakFrame("It is 4822."))
    assert "48" not in call.spoken + call.remembered
    assert call.spoken.count("can't say that") == 2
    assert call.phone == [REPLY, "It is 4822."]
