"""`veil serve`, `backup`, `restore` and `recover`."""

import time
from contextlib import suppress
from pathlib import Path

import click

from veil.core.refusal import Refusal

_PORT = 8000
_database = click.option(
    "--database",
    envvar="VEIL_DATABASE",
    metavar="URL",
    help="A SQLAlchemy URL for SQLite or PostgreSQL. By default, a file in your data folder.",
)
_base_url = click.option(
    "--base-url",
    envvar="VEIL_BASE_URL",
    metavar="URL",
    help="The address that players open, when a proxy stands in front.",
)


@click.command()
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets phones on your network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=_PORT, show_default=True)
@_database
@_base_url
@click.option("--no-browser", is_flag=True, help="Do not open the home page.")
@click.option(
    "--pack",
    "pack_files",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A pack for every new table of its game. Can be given repeatedly.",
)
@click.option(
    "--creation-key",
    envvar="VEIL_CREATION_KEY",
    default="",
    metavar="KEY",
    help="Only those who know this can make or import a table.",
)
def serve(
    host: str,
    port: int,
    database: str | None,
    base_url: str | None,
    no_browser: bool,
    pack_files: tuple[Path, ...],
    creation_key: str,
) -> None:
    """Start the server for tables in the browser."""
    import threading
    import webbrowser

    from veil.core.content.files import open_source
    from veil.games import game_id, open_games
    from veil.tables.hall import Hall
    from veil.tables.notebook.enclosed import checked_enclosures
    from veil.tables.storage.database import named, open_database, read_url
    from veil.tables.storage.store import Store
    from veil.web import addresses, server
    from veil.web.site import Site

    url = read_url(database)
    base_url = addresses.read_base_url(base_url) if base_url else ""
    packs = [open_source(path) for path in pack_files]
    if packs:
        open_games(packs)
    pictures: dict[str, dict[str, bytes]] = {}
    for pack, path in zip(packs, pack_files, strict=True):
        pictures.setdefault(game_id(pack.game()), {}).update(checked_enclosures(path).pictures)
    everywhere = host in ("0.0.0.0", "::")
    network_hosts = addresses.network_hosts() if everywhere else []
    with server.listen(host, port) as listener:
        port = listener.getsockname()[1]
        hall = Hall(Store(open_database(url)))
        site = Site(hall, base_url, creation_key.strip(), packs, network_hosts, pictures)
        own = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
        here = f"http://{own}:{port}{site.prefix}/"

        def ready() -> None:
            click.echo(f"Veil is open at {here}")
            if base_url:
                click.echo(f"Players open {base_url}/")
            elif network_hosts:
                likeliest, *others = (f"http://{each}:{port}/" for each in network_hosts)
                click.echo(f"Phones on this network open {likeliest}")
                if others:
                    click.echo(f"If they cannot, try {' or '.join(others)}")
            elif addresses.is_own_machine(host) and not everywhere:
                click.echo("To let phones on your network in, start it with --host 0.0.0.0")
            click.echo(f"Games are saved in {named(url)}. Ctrl-C stops the server.")
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()

        with suppress(KeyboardInterrupt):
            server.run(site, listener, ready)


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@_database
def backup(file: Path | None, database: str | None) -> None:
    """Copy every table into FILE, even while games run.

    Without FILE, or given a folder, it names the copy by the time.
    """
    from veil.core.words import counted
    from veil.tables.storage.backups import back_up
    from veil.tables.storage.database import read_url

    if file is None or file.is_dir():
        file = (file or Path()) / time.strftime("veil-%Y%m%d-%H%M%S.db")
    count = back_up(read_url(database), file)
    click.echo(f"Backed up {counted(count, 'table')} to {file}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@_database
@click.option("--replace", is_flag=True, help="Replace what the database holds, keeping a copy.")
def restore(file: Path, database: str | None, replace: bool) -> None:
    """Put the backup FILE into a database that no server is using."""
    from veil.core.words import counted
    from veil.tables.storage import backups
    from veil.tables.storage.database import named, read_url

    url = read_url(database)
    count, kept = backups.restore(file, url, replace)
    click.echo(f"Restored {counted(count, 'table')} to {named(url)}.")
    if kept:
        click.echo(f"What it held before is in {kept}.")


@click.command()
@click.argument("table", required=False)
@_database
@_base_url
def recover(table: str | None, database: str | None, base_url: str | None) -> None:
    """List the tables or, given one's id or name, issue its GM a new link."""
    from veil.tables.saves import recovery
    from veil.tables.storage.database import file_of, open_database, read_url
    from veil.tables.storage.store import Store
    from veil.web.addresses import personal_link, read_base_url

    url = read_url(database)
    public_url = read_base_url(base_url or f"http://127.0.0.1:{_PORT}")
    if (path := file_of(url)) and not path.is_file():
        raise Refusal(f"There is no database at {path}; name the server's with --database.")
    store = Store(open_database(url))
    if table is None:
        listed = recovery.listing(store)
        for each in listed:
            played = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.played))
            about = f"{played}  {each.game:8} {each.name}" if each.game else "cannot be read"
            click.echo(f"{each.id}  {about}")
        click.echo("For a new GM link: veil recover ID" if listed else "There are no tables yet.")
        return
    host = recovery.new_host_link(store, table)
    click.echo(
        f"The new link for {host.seat.name} at {host.name}; it ends the old link and invite:"
    )
    click.echo(personal_link(public_url, host.table_id, host.token))


COMMANDS = (serve, backup, restore, recover)
