"""The command line. Each command imports only what it needs, so that `replay` starts at once."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click

from referee.game import limits
from referee.game.errors import Nonsense

if TYPE_CHECKING:
    from referee.tables.tables import Found, Tables

PORT = 8088
EVERY_ADDRESS = ("0.0.0.0", "::", "")
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=PORT, envvar="REFEREE_PORT", show_default=True
)


class Refused(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8")  # a pipe on Windows could not hold every name
        try:
            return super().invoke(ctx)
        except Nonsense as nonsense:
            raise Refused(str(nonsense)) from nonsense


@click.group(cls=Commands, invoke_without_command=True)
@click.version_option(package_name="referee")
@click.pass_context
def main(context: click.Context) -> None:
    """Keep score and referee Crazy Eights at a real table. With no command, serve the page."""
    if context.invoked_subcommand is None:
        serve.invoke(serve.make_context("serve", [], parent=context))


@main.command()
@click.option("--host", default="0.0.0.0", show_default=True, help="127.0.0.1 keeps it to this machine.")
@port_option
def serve(host: str, port: int) -> None:
    """Serve the page, and print its address and QR code."""
    from gevent import get_hub, monkey

    monkey.patch_all()
    from referee.web.addresses import is_only_here
    from referee.web.app import create_app
    from referee.web.server import listening

    with _explained():
        app = create_app()
    app.config["ONLY_HERE"] = host not in EVERY_ADDRESS and is_only_here(host)
    try:
        server = listening(app, host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Is Referee running already? If not, try: referee serve --port {port + 1}"
            raise Refused(f"Port {port} is in use. {advice}") from error
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    except UnicodeError as error:
        raise Refused(f"Cannot listen on {click.format_filename(host)}: that is not an address.") from error
    first, *others = _origins(server.server_port or port, host)
    _show_qr(first)
    click.echo(f"Referee is running. Scan the code, or open {first}")
    if others:
        click.echo(f"If a phone cannot reach that, try {' or '.join(others)}")
    if is_only_here(urlsplit(first).hostname or ""):
        click.echo("Phones cannot join: that address works only on this machine.")
    get_hub().NOT_ERROR += (KeyboardInterrupt,)
    with suppress(KeyboardInterrupt):
        click.echo("Press Ctrl-C to stop. Every move is saved as it is made.")
        server.serve_forever(stop_timeout=0)


@main.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON report a line.")
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Judge written logs; - is standard input.

    Exit status 0: nothing wrong. 1: rulings or findings. 2: a file was unreadable.
    """
    sys.exit(max([_replay(name, as_json, titled=len(files) > 1) for name in files]))


def _replay(name: str, as_json: bool, titled: bool) -> int:
    from referee.notation.printout import printout
    from referee.notation.read import Unreadable, read_log
    from referee.notation.report import report

    shown = click.format_filename(name)
    try:
        with click.open_file(name, "rb") as file:
            match = read_log(file.read(limits.LOG_BYTES + 1))
    except (Nonsense, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else str(error)
        click.echo(f"{shown} cannot be read.\n{why}", err=True)
        if as_json:
            problems = (
                [problem._asdict() for problem in error.problems] if isinstance(error, Unreadable) else []
            )
            click.echo(json.dumps({"file": shown, "error": why, "problems": problems}))
        return 2
    found = report(match)
    if as_json:
        click.echo(json.dumps({"file": shown, **found}))
    else:
        click.echo(f"== {shown} ==\n" * titled + printout(match).rstrip("\n") + "\n" * titled)
    return int(bool(found["rulings"] or found["findings"]))


@main.command("import")
@click.argument("file", type=click.File("rb"))
@port_option
def import_(file: IO[bytes], port: int) -> None:
    """Store a written log or a full export as a new table, and print its join link."""
    origin = _origins(port)[0]
    with _tables() as tables:
        secret = tables.create_from(file.read())
    click.echo(f"Imported. While Referee is running, join at:\n{origin}/t/{secret}")


@main.command()
@click.argument("join")
@click.option(
    "--format", "kind", type=click.Choice(["txt", "jsonl", "csv"]), default="txt", show_default=True
)
@click.option("--match", type=int, help="An earlier match's number. Without it, jsonl holds every match.")
def export(join: str, kind: str, match: int | None) -> None:
    """Print a table's written log (txt), every entry ever recorded (jsonl) or its score sheet (csv)."""
    from referee.tables import exports

    with _tables() as tables, tables.open(_find(tables, join)) as table:
        data = exports.export(table, match, kind)
    click.echo(data, nl=False)


@main.command("tables")
@click.option("--qr/--no-qr", default=True, help="Show each link's QR code.")
@port_option
def tables_(qr: bool, port: int) -> None:
    """List every stored table with its link, the last played last."""
    from referee.tables import book

    origin = _origins(port)[0]
    with _tables() as tables:
        everything = list(tables.all())
        for found in reversed(everything):
            with tables.open(found) as table:
                latest = book.latest(table)
            link = f"{origin}/t/{tables.links(found).join}"
            scores = ", ".join(f"{score.name} {score.score}" for score in latest.scores)
            if qr:
                _show_qr(link)
            click.echo(f"Match {latest.number}: {scores or 'cannot be read'}\n{link}\n")
    if not everything:
        click.echo("There are no tables yet.")


@main.command("new-links")
@click.argument("join")
@port_option
def new_links(join: str, port: int) -> None:
    """Replace a table's links, so that the old ones stop working."""
    with _tables() as tables:
        click.echo(f"{_origins(port)[0]}/t/{tables.replace_links(_find(tables, join), None)}")


@main.command()
@click.argument("join")
@click.confirmation_option(prompt="Delete this table and all its matches for good?")
def delete(join: str) -> None:
    """Delete a table and all its matches."""
    with _tables() as tables:
        tables.delete(_find(tables, join), None)
    click.echo("Deleted.")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the whole database to a new file. It is safe while Referee runs."""
    with _tables() as tables:
        tables.store.backup(file)
    click.echo(f"Saved {click.format_filename(file)}")


@main.command()
def variants() -> None:
    """Explain the variants."""
    from referee.notation.printout import variants_printout

    click.echo(variants_printout().rstrip("\n"))


@main.command()
@click.option("--players", required=True, help="Strengths in seat order, such as hard,easy.")
@click.option("--variant", default="classic", show_default=True)
@click.option("--target", default="", help="The variant's own, if left out.")
@click.option("--seed", type=int, help="The same seed gives the same match.")
def simulate(players: str, variant: str, target: str, seed: int | None) -> None:
    """Have the app's opponents play a match, and print its written log."""
    from referee.notation.write import write_log
    from referee.practice.table import simulate

    strengths: list[Any] = [strength.strip().lower() for strength in players.split(",")]
    match = simulate(strengths, variant, target, int.from_bytes(os.urandom(8)) if seed is None else seed)
    click.echo(write_log(match), nl=False)


@contextmanager
def _explained() -> Iterator[None]:
    from referee.tables.errors import Damaged, NotFound, StoreError

    try:
        yield
    except (Damaged, NotFound, StoreError) as error:
        raise Refused(str(error)) from error


@contextmanager
def _tables() -> Iterator["Tables"]:
    from referee.tables.tables import Tables

    with _explained():
        tables = Tables()
        try:
            yield tables
        finally:
            tables.store.close()


def _find(tables: "Tables", join: str) -> "Found":
    """`join` is a join link, its path, any page under it, or its secret alone."""
    found = re.search(r"(?:^|\bt/)([0-9a-f]{32})\b", join.strip())
    if not found:
        raise Refused("Expected a join link, which has /t/ in it. “referee tables” lists them.")
    return tables.find(found[1], "join")


def _origins(port: int, host: str = "0.0.0.0") -> list[str]:
    from referee.web.addresses import origins, public_url

    public = public_url(os.environ.get("REFEREE_PUBLIC_URL", ""))
    if public or host in EVERY_ADDRESS:
        return origins(f"http://localhost:{port}", public)
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"]


def _show_qr(link: str) -> None:
    from referee.web.addresses import qr_code

    code = qr_code(link)
    code.border = 2
    # On a terminal it sets its own colours, so that it scans on a light theme and a dark one.
    code.print_ascii(tty=sys.stdout.isatty() and os.name != "nt", invert=True)
