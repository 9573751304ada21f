"""The most titles wins, and a tie is shared."""

from engine.model.names import counted, listed
from engine.rules.kernel.scene import Scene
from engine.rules.running.standings import standings, winners


def verdict(scene: Scene) -> str:
    gangs = [scene.game.gangs[id] for id in winners(standings(scene))]
    if not gangs:
        return "No gang holds a title, so nobody wins."
    names, titles = listed(gang.name for gang in gangs), counted(len(gangs[0].titles), "title")
    return f"Victory {'is shared by' if len(gangs) > 1 else 'goes to'} {names}, with {titles}."
