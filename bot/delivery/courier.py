"""What a round of delivery works with."""

from typing import NamedTuple

from discord.http import HTTPClient

from bot.delivery.attention import Attention
from bot.delivery.letters import Letters
from engine.referee import Referee


class Courier(NamedTuple):
    referee: Referee
    http: HTTPClient
    own_id: int  # the bot's user id
    letters: Letters
    attention: Attention
