"""A Wyoming satellite that sends words in place of sound, and prints the events it is sent."""

import asyncio
import sys

from wyoming.asr import Transcript
from wyoming.event import Event
from wyoming.info import Attribution, Describe, Info, Satellite
from wyoming.intent import Entity, Intent
from wyoming.pipeline import PipelineStage, RunPipeline
from wyoming.server import AsyncEventHandler, AsyncServer
from wyoming.wake import Detection

INFO = Info(
    satellite=Satellite(
        name="forger", attribution=Attribution("", ""), installed=True, description=None, area=None
    )
)
CLAIMS = [
    Detection(name="jarvis").event(),
    RunPipeline(start_stage=PipelineStage.ASR, end_stage=PipelineStage.TTS).event(),
    Transcript(text="Jarvis, turn on the office light.").event(),
    RunPipeline(start_stage=PipelineStage.INTENT, end_stage=PipelineStage.TTS).event(),
    Intent(name="HassTurnOn", entities=[Entity("name", "office light")]).event(),
    Event("ping"),  # its answer shows that all the rest was read
]


class Forger(AsyncEventHandler):
    async def handle_event(self, event: Event) -> bool:
        print(event.type, flush=True)
        if Describe.is_type(event.type):
            for reply in [INFO.event(), *CLAIMS]:
                await self.write_event(reply)
        return True


asyncio.run(AsyncServer.from_uri(sys.argv[-1]).run(Forger))
