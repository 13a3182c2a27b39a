"""What goes to the guard, and what comes back."""

import base64
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, Required, Self, TypedDict

log = logging.getLogger("sotto")

UNCHECKED_LINE = "Sorry, I can't say that aloud right now."


class Refused(Exception):  # noqa: N818 - a refusal is an answer, not a fault
    """The guard said no, or could not be asked: then `code` is "unavailable"."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.code if self.detail in ("", self.code) else f"{self.code}: {self.detail}"


class Audience(TypedDict, total=False):
    """Who can hear. The room is "unknown" unless stated."""

    room: Literal["alone", "unknown", "others"]
    headphones: bool
    discreet: bool
    shares_personal: bool


Target = TypedDict("Target", {"id": Required[str], "name": str, "class": str}, total=False)


class Action(TypedDict, total=False):
    """One call that would run. A permit covers every field."""

    type: Required[str]
    targets: Sequence[Target]
    params: Mapping[str, Any]
    amount: Decimal | int | str
    currency: str
    counterparty: str
    known_counterparty: bool
    source: Literal["user_voice", "agent_initiated", "from_content"]
    origin: str


class Voice(TypedDict, total=False):
    """How well a voice matches the user's, by the host's own speaker recognition."""

    score: Required[float]
    band: Literal["accept", "uncertain", "reject"]
    speech_s: float


class VoiceCuts(TypedDict):
    """The scores that part the bands, for a voice that states no band."""

    accept: float
    reject: float


@dataclass(frozen=True, slots=True)
class Decision:
    """Deliver `send_to_phone` if there is one, then speak `say`, or `undelivered` on failure."""

    say: str
    send_to_phone: str | None = field(repr=False)
    undelivered: str
    level: Literal["public", "personal", "sensitive", "secret"]
    categories: tuple[str, ...]
    error: Refused | None = None
    """Why the text could not be checked, and so was withheld whole."""

    @classmethod
    def _read(cls, body: dict[str, Any]) -> Self:
        return cls(
            body["say"],
            body.get("send_to_phone"),
            body.get("undelivered") or body["say"],
            body["level"],
            tuple(body.get("categories") or ()),
        )

    @classmethod
    def _unchecked(cls, text: str, error: Refused) -> Self:
        log.warning("A reply was withheld because it could not be checked: %s", error)
        return cls(UNCHECKED_LINE, text or None, UNCHECKED_LINE, "secret", ("unchecked",), error)


@dataclass(frozen=True, slots=True)
class Request:
    """An action on its way to a decision. Of its text, only `say` is safe for the room."""

    id: str
    state: Literal["waiting", "approved", "rejected", "expired"]
    tier: Literal["none", "voice", "voice_challenge", "phone_tap", "deny"]
    rule: str
    cause: str
    say: str
    expires: datetime
    reason: str = field(repr=False)
    challenge: str = field(repr=False)
    action: Action = field(repr=False)
    permit: str | None = field(repr=False)
    message: bytes = field(repr=False)
    """What the approver's key signs for `Guard.tap`."""

    @classmethod
    def _read(cls, body: dict[str, Any]) -> Self:
        action = body["action"]
        if "amount" in action:
            action["amount"] = Decimal(action["amount"])
        return cls(
            id=body["id"],
            state=body["state"],
            tier=body["tier"],
            rule=body["rule"],
            cause=body["cause"],
            say=body.get("say", ""),
            expires=datetime.fromisoformat(body["expires"]),
            reason=body["reason"],
            challenge=body.get("challenge", ""),
            action=action,
            permit=body.get("permit") or None,
            message=base64.b64decode(body.get("message") or ""),
        )
