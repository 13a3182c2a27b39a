"""Keeps a voice agent from saying private things aloud, and from acting without approval.

Every rule lives in the guard, a program that this package bundles and calls.
"""

from ._async import AsyncGuard, AsyncStream
from ._filter import ReplyFilter
from ._guard import Guard
from ._stream import Stream
from ._types import (
    Action,
    Audience,
    Decision,
    Refused,
    Request,
    Target,
    Voice,
    VoiceCuts,
)

__all__ = [
    "Action",
    "AsyncGuard",
    "AsyncStream",
    "Audience",
    "Decision",
    "Guard",
    "Refused",
    "ReplyFilter",
    "Request",
    "Stream",
    "Target",
    "Voice",
    "VoiceCuts",
]
