"""How long to wait before trying again."""


def pause_after(failures: int, first: int, longest: int) -> int:
    """In seconds: `first` after one failure, and twice as long after each further one in a row."""
    return min(first << (failures - 1), longest)
