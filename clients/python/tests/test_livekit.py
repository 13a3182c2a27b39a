"""A real agent session, with a scripted model and a silent voice."""

import asyncio
from collections.abc import AsyncIterator, Callable

import pytest
from livekit import rtc
from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, AgentSession, llm, tts
from livekit.agents.voice import io

from sotto import Guard, ReplyFilter
from sotto.livekit import GuardedAgent

PIECES = ["The sky is clear. ", "It is warm. ", "Your P", "IN is 48", "21. Keep", " it safe."]
REPLY = "".join(PIECES)
RATE = 24000


class ScriptedModel(llm.LLM):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: asyncio.Queue[str | None] = asyncio.Queue()

    def chat(self, *, chat_ctx: llm.ChatContext, **_: object) -> llm.LLMStream:
        pieces = self.pieces

        class Stream(llm.LLMStream):
            async def _run(self) -> None:
                while piece := await pieces.get():
                    delta = llm.ChoiceDelta(role="assistant", content=piece)
                    self._event_ch.send_nowait(llm.ChatChunk(id="reply", delta=delta))

        return Stream(self, chat_ctx=chat_ctx, tools=[], conn_options=DEFAULT_API_CONNECT_OPTIONS)

    def write(self, *pieces: str | None) -> None:
        for piece in pieces:
            self.pieces.put_nowait(piece)


class SilentVoice(tts.TTS):
    def __init__(self) -> None:
        capabilities = tts.TTSCapabilities(streaming=False)
        super().__init__(capabilities=capabilities, sample_rate=RATE, num_channels=1)
        self.sentences: list[str] = []

    def synthesize(self, text: str, **_: object) -> tts.ChunkedStream:
        self.sentences.append(text.strip())

        class Stream(tts.ChunkedStream):
            async def _run(self, output: tts.AudioEmitter) -> None:
                output.initialize(
                    request_id="speech", sample_rate=RATE, num_channels=1, mime_type="audio/pcm"
                )
                output.push(bytes(4800))

        return Stream(tts=self, input_text=text, conn_options=DEFAULT_API_CONNECT_OPTIONS)


class Loudspeaker(io.AudioOutput):
    def __init__(self) -> None:
        super().__init__(label="test", capabilities=io.AudioOutputCapabilities(pause=False))
        self.playing = False

    async def capture_frame(self, frame: rtc.AudioFrame) -> None:
        await super().capture_frame(frame)
        if not self.playing:
            self.playing = True
            self.on_playback_started(created_at=0)

    def flush(self, interrupted: bool = False) -> None:
        super().flush()
        if self.playing:
            self.playing = False
            self.on_playback_finished(playback_position=0.1, interrupted=interrupted)

    def clear_buffer(self) -> None:
        self.flush(interrupted=True)


class Captions(io.TextOutput):
    def __init__(self) -> None:
        super().__init__(label="test", next_in_chain=None)
        self.text = ""

    async def capture_text(self, text: str) -> None:
        self.text += text

    def flush(self) -> None:
        pass


class Call:
    def __init__(self, guard: Guard, room: str = "others", delivers: bool = True) -> None:
        self.phone: list[str] = []
        self.model, self.voice, self.captions = ScriptedModel(), SilentVoice(), Captions()

        def send(text: str) -> bool:
            self.phone.append(text)
            return delivers

        replies = ReplyFilter(guard, send_to_phone=send, audience=lambda: {"room": room})
        self.agent = GuardedAgent(replies, instructions="")
        self.session = AgentSession(
            llm=self.model, tts=self.voice, vad=None, turn_handling={"turn_detection": "manual"}
        )
        self.session.output.audio = Loudspeaker()
        self.session.output.transcription = self.captions

    async def __aenter__(self) -> "Call":
        await self.session.start(self.agent, record=False)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.session.aclose()

    async def reply(self, *pieces: str) -> None:
        self.model.write(*pieces, None)
        await self.session.generate_reply()

    async def shows(self, text: str) -> None:
        async with asyncio.timeout(30):
            while text not in self.captions.text:
                await asyncio.sleep(0.005)

    @property
    def spoken(self) -> str:
        return " ".join(self.voice.sentences)

    @property
    def remembered(self) -> str:
        messages = self.agent.chat_ctx.messages()
        return " ".join(m.text_content for m in messages if m.role == "assistant")


@pytest.mark.parametrize("delivers", [True, False])
async def test_a_split_secret_goes_to_the_phone_once(guard: Guard, delivers: bool) -> None:
    async with Call(guard, delivers=delivers) as call:
        await call.reply(*PIECES)
    decision = guard.check(REPLY, room="others")
    line = decision.say if delivers else decision.undelivered
    assert call.spoken == call.captions.text == call.remembered == line
    assert "48" not in line
    assert call.phone == [REPLY]


async def test_alone_hears_everything(guard: Guard) -> None:
    async with Call(guard, room="alone") as call:
        await call.reply(*PIECES)
    assert (call.spoken, call.captions.text, call.phone) == (REPLY, REPLY, [])


async def test_each_say_is_checked_and_delivered(guard: Guard) -> None:
    async def pieces() -> AsyncIterator[str]:
        for piece in PIECES:
            yield piece

    async with Call(guard) as call:
        await call.session.say(REPLY)
        await call.session.say(pieces())
        call.session.output.set_audio_enabled(False)
        await call.session.say(REPLY)
    assert "48" not in call.spoken + call.captions.text + call.remembered
    assert call.captions.text.count("your phone") == 3
    assert call.phone == [REPLY] * 3


async def test_an_interruption_drops_what_is_held(guard: Guard) -> None:
    async with Call(guard) as call:
        call.model.write(*PIECES[:4])
        call.session.generate_reply()
        await call.shows("It is warm.")
        await call.session.interrupt()
        await call.session.say("Good night.")
    assert "PIN" not in call.spoken + call.captions.text + call.remembered
    assert call.spoken.endswith("Good night.")
    assert call.phone == []


async def test_a_guard_that_dies_withholds(doomed: Guard, kill: Callable[[], None]) -> None:
    async with Call(doomed, room="alone") as call:
        call.model.write(*PIECES[:2])
        speech = call.session.generate_reply()
        await call.shows("The sky is clear.")
        kill()
        call.model.write(*PIECES[2:], None)
        await speech
    assert "48" not in call.spoken + call.captions.text + call.remembered
    assert "can't say that" in call.spoken
    assert call.phone == [REPLY]
