"""How the engine says no."""


class Refusal(Exception):
    """A request that cannot be met. The message is plain text for the person who asked; nothing has changed."""


class Stale(Refusal):
    """The prompt that was answered no longer applies, so the person should be shown what does."""


def require(sound: object, otherwise: str) -> None:
    if not sound:
        raise Refusal(otherwise)
