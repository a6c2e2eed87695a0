"""Trying out one of a table's adventures: by bots, or at a scratch table."""

from contextlib import suppress
from functools import partial

from litestar import Response, post
from msgspec import to_builtins

from veil.core.content.entries import Word
from veil.core.content.rules import to_save
from veil.core.refusal import Refusal
from veil.core.words import MAX_NAME
from veil.lab.rehearsal import rehearse
from veil.screens.pages import prep
from veil.screens.routes import Short
from veil.tables import keys
from veil.tables.notebook.album import Album
from veil.tables.packs.trying import outset_of, require_host
from veil.tables.refusals import Missing
from veil.tables.sitting import Sitting
from veil.web import lab
from veil.web.api import RequestBody
from veil.web.pages.table import SEAT
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest, read_body
from veil.web.responses import html
from veil.web.site import site

_USUAL_PARTY = 3


class TryOut(RequestBody, frozen=True):
    adventure: Word
    scene: Word = ""
    key: Short = ""
    """The server's, if it asks for one before it makes a table."""


async def _asked(request: AnyRequest) -> tuple[Sitting, TryOut]:
    sitting = await access.sitting_of(request)
    require_host(sitting)
    return sitting, await read_body(request, TryOut)


@post(SEAT + "/rehearsal", status_code=200)
async def rehearsal(request: AnyRequest) -> Response[str]:
    sitting, trial = await _asked(request)
    scene, files = outset_of(sitting, trial.adventure, trial.scene)
    size = sum(not each.gone for each in sitting.party) or _USUAL_PARTY
    game, rules = sitting.about.id, to_save(sitting.rules)
    job = partial(rehearse, game, files, rules, trial.adventure, scene, size)
    fared = await lab.work_for_a_table(request, job)
    return html(prep.rehearsal(sitting, trial.adventure, fared))


@post(SEAT + "/scratch", status_code=200)
async def scratch_table(request: AnyRequest) -> Response[dict[str, str]]:
    """A table has one scratch table at a time, so the last one goes."""
    sitting, trial = await _asked(request)
    scene, files = outset_of(sitting, trial.adventure, trial.scene)
    here, token = site(request), keys.token_for(sitting.token, "", "scratch")
    here.creation_rate.spend(access.address_of(request))
    here.require_creation_key(trial.key)
    cookies = []
    with suppress(Missing):
        last = await here.hall.table(keys.table_id_for(token))
        await last.delete()
        cookies.append(access.seat_cookie(request, last.id, last.now.seating.host.id, ""))
    scratch = await here.hall.create(
        sitting.about.id,
        f"Scratch: {sitting.name}"[:MAX_NAME],
        gm=False,
        rules=to_save(sitting.rules),
        settings=sitting.settings,
        packs=files,
        token=token,
    )
    pictures = await Album(sitting).named_in(to_builtins(scratch.referee.library))
    await Album(scratch).add_all_again(pictures)
    await _seat_party(sitting, scratch)
    await scratch.perform({"type": "begin_adventure", "adventure": trial.adventure, "scene": scene})
    link = f"{access.prefix(request)}/t/{scratch.table_id}/{scratch.seat.id}"
    return Response({"link": link}, cookies=[*cookies, *access.remembering(request, scratch)])


async def _seat_party(sitting: Sitting, scratch: Sitting) -> None:
    """Copies of today's characters, as far as this seat may read them, or else a ready-made one."""
    for member in sitting.party:
        if not member.gone:
            with suppress(Refusal):
                sheet = sitting.sheet(member.name)
                await scratch.perform({"type": "create_character", "sheet": sheet})
    if not scratch.party:
        first = next(iter(scratch.referee.library.characters))
        await scratch.perform({"type": "take_ready_made", "character": first})


ROUTES = [rehearsal, scratch_table]
