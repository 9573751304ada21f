"""Ways for the REST API to go wrong. Each applies to requests whose method and path match a regular expression."""

import asyncio
import re
from dataclasses import dataclass, field

POSTS = r"POST /channels/\d+/messages"
EDITS = r"PATCH /channels/\d+/messages/"
CALLBACKS = r"POST /interactions/"


@dataclass
class Fault:
    pattern: str
    times: float  # how many more requests it applies to; math.inf until it is cleared
    status: int = 0  # 0 to answer as usual
    code: int = 0
    retry_after: float = 0
    carried_out: bool = False  # whether the request takes effect all the same
    lost: bool = False
    delay: float = 0  # seconds for which the answer is held back
    late: bool = False  # it takes effect only when the test calls `land`
    land: object = None
    holding: str = ""  # only a request whose body holds this text
    errors: dict | None = None  # what a 400 says of each field
    hits: int = 0
    struck: asyncio.Event = field(default_factory=asyncio.Event)  # set after any effect, before any delay


class Faults:
    def __init__(self):
        self._faults: list[Fault] = []

    def rate_limit(self, pattern, times=1, retry_after=0.05):
        return self._add(Fault(pattern, times, status=429, retry_after=retry_after))

    def fail(self, pattern, status=503, times=1, *, code=0, carried_out=False):
        return self._add(Fault(pattern, times, status=status, code=code, carried_out=carried_out))

    def reject(self, pattern, errors, holding="", times=1):
        """Invalid Form Body, with `errors` nested as Discord nests them."""
        return self._add(Fault(pattern, times, status=400, code=50035, errors=errors, holding=holding))

    def lose_response(self, pattern, times=1):
        """The request takes effect, and the connection is cut."""
        return self._add(Fault(pattern, times, carried_out=True, lost=True))

    def cut_off(self, pattern, times=1):
        """The connection is cut before the request takes effect."""
        return self._add(Fault(pattern, times, lost=True))

    def hold_response(self, pattern, seconds, times=1):
        """The request takes effect, and its answer is late: await `struck` to kill the bot in between."""
        return self._add(Fault(pattern, times, carried_out=True, delay=seconds))

    def land_late(self, pattern, holding=""):
        """The bot is told that the request failed, and it takes effect when the test calls the fault's `land`."""
        return self._add(Fault(pattern, 1, status=503, late=True, holding=holding))

    def clear(self):
        self._faults.clear()

    def take(self, line, body):
        for fault in self._faults:
            if fault.times > 0 and re.match(fault.pattern, line) and fault.holding in str(body):
                fault.times -= 1
                fault.hits += 1
                return fault
        return None

    def _add(self, fault):
        self._faults.append(fault)
        return fault
