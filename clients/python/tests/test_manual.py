"""The manual's Python examples, run as they are written."""

import ast
import inspect
import re
from pathlib import Path

import pytest
from pipecat.processors.frame_processor import FrameProcessor
from test_livekit import PIECES, REPLY, Call

from sotto import Guard

CLIENT = Path(__file__).parents[1]
CHECKOUT = CLIENT.parents[1]


def examples() -> list[str]:
    pages = [*CHECKOUT.glob("*.md"), *sorted(CHECKOUT.glob("docs/*.md"))]
    block = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [example for page in pages for example in block.findall(page.read_text())]


def test_the_quickstart_is_shown_as_it_is() -> None:
    assert (CLIENT / "examples" / "quickstart.py").read_text() in examples()


async def test_every_example_runs(guard: Guard, capsys: pytest.CaptureFixture[str]) -> None:
    call, spoken = Call(guard), list[str]()
    stages = ["mic", "stt", "user", "llm", "tts", "speaker", "assistant"]
    names: dict[str, object] = {stage: FrameProcessor() for stage in stages}
    names |= {"pieces": PIECES, "speak": spoken.append, "notify": call.phone.append}
    names |= {"session": call.session}

    for example in examples():
        names["guard"] = guard  # the quickstart closes its own
        code = compile(example, "manual", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if inspect.isawaitable(result := eval(code, names)):
            await result
    try:
        await call.session.say(REPLY)
    finally:
        await call.session.aclose()

    assert capsys.readouterr().out.endswith("approved\n")
    for heard in "".join(spoken), " ".join(call.voice.sentences):
        assert "The sky is clear." in heard
        assert not re.search(r"\d", heard)
    assert call.phone == [REPLY]
