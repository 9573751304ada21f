"""The `underhive` command. Each subcommand imports what it needs when it runs, so that the others start quickly."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.model.game import DEFAULT_RULESET
from engine.model.limits import MAX_GANGS

# A traceback's local variables could hold the token or a campaign's secrets.
app = typer.Typer(
    help="A Discord bot that referees the Underhive Campaign for Necromunda.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # the boxed layout shows every flag as if it took a <bool>
)

_DEMO_EXTRA = "The demo needs an optional extra.\nRun `make demo`, or install Underhive as 'underhive[demo]'."
_NO_TOKEN = (
    "DISCORD_TOKEN is not set. Make a bot at https://discord.com/developers/applications and copy its token.\n"
    "Put DISCORD_TOKEN=your-token in a file called .env here, or in the environment, and run this again."
)


@app.command()
def run() -> None:
    """Run the bot. Reads DISCORD_TOKEN and DATABASE_URL from the environment or .env."""
    from bot.settings import Settings

    token = Settings().discord_token.get_secret_value()
    if not token:
        sys.exit(_NO_TOKEN)
    from bot.serving import CannotRun, serve

    try:
        serve(token)
    except CannotRun as error:
        sys.exit(str(error))


@app.command()
def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default, any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play the real bot in a browser, with no token. Your rivals are scripted."""
    import asyncio

    from engine.model.refusal import Refusal

    try:
        from bot.demo.site import run_demo
    except ModuleNotFoundError:
        sys.exit(_DEMO_EXTRA)
    try:
        asyncio.run(run_demo(port, browser=browser))
    except Refusal as refusal:
        sys.exit(str(refusal))


@app.command()
def simulate(
    gangs: Annotated[int, typer.Option(min=2, max=MAX_GANGS)] = 6,
    cycles: Annotated[int, typer.Option(min=1)] = 3,
    seed: Annotated[int, typer.Option(help="The same seed plays the same campaign.")] = 1,
    campaign: Annotated[str, typer.Option(help="The kind of campaign, as in /campaign create.")] = DEFAULT_RULESET,
) -> None:
    """Have scripted players play a campaign, and print its channel."""
    from bot.embeds.plain import plain_text
    from engine.autoplay import simulation
    from engine.rules.kernel.ruleset import rulesets

    kinds = {name.casefold(): name for name in rulesets()}
    if campaign.casefold() not in kinds:
        raise typer.BadParameter(f"It must be {' or '.join(sorted(kinds))}.", param_hint="--campaign")
    for announcement in simulation.simulate(gangs, cycles, seed, kinds[campaign.casefold()]):
        typer.echo(f"{plain_text(announcement.card)}\n")


@app.command()
def roster(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A JSON, CSV, TSV, xlsx or text roster.")],
    json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
    type: Annotated[str, typer.Option(help="The gang's House or kind, if the file does not say.")] = "",
    gang: Annotated[str, typer.Option(help="Which gang, in a Munda Manager campaign file.")] = "",
) -> None:
    """Show what the bot reads from a roster file."""
    from bot.roster_command import show_roster

    show_roster(file, type, gang, json=json)


@app.command()
def backup(
    file: Annotated[
        str | None, typer.Argument(help="A new file, or a folder/. By default, the backups folder by the database.")
    ] = None,
) -> None:
    """Copy every campaign to one file. This is safe while the bot runs."""
    from bot import hosting

    hosting.backup(file)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A backup, any Underhive SQLite database, or - for standard input.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a database that holds campaigns.")] = False,
) -> None:
    """Bring a backup back, into SQLite or PostgreSQL. Stop the bot first."""
    from bot import hosting

    hosting.restore(file, overwrite=overwrite)


@app.command()
def doctor(
    alive: Annotated[
        bool, typer.Option("--alive", help="Only check that the bot is running and connected to Discord.")
    ] = False,
    discord: Annotated[
        int | None,
        typer.Option(metavar="CHANNEL", min=1, help="Only try every kind of message in the channel with this id."),
    ] = None,
) -> None:
    """Check the settings, the database, backups and delivery. Exits with 1 if there is a problem."""
    from bot import hosting

    if discord:
        hosting.check_discord(discord)
    else:
        hosting.check_up(alive=alive)


def main() -> None:
    app()
