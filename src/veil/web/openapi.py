"""The schema of /api, from the same structs that the routes read and write.

Litestar could derive it only from bodies that it decodes itself, and those come through
`core.reading` instead, to be refused in plain words.
"""

import operator
from collections.abc import Mapping, Sequence
from functools import cache, reduce
from importlib.metadata import version
from typing import Any, get_type_hints

import msgspec
from litestar import Response, get
from litestar.handlers import HTTPRouteHandler
from msgspec import Struct

from veil.adventure.referee import Referee
from veil.core.play import AnyCommand
from veil.games import all_games, open_game
from veil.screens import views
from veil.tables.saves.codec import codec_of
from veil.web import api, notebook
from veil.web.described import Described, description_of
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest

_REF = "#/components/schemas/{name}"


class Refused(Struct, frozen=True):
    """One plain sentence, and the dotted path of the value at fault, if there is one."""

    detail: str
    field: str


_Schema = dict[str, Any]
"""JSON Schema, as msgspec gives it."""


def _json(schema: _Schema) -> dict[str, object]:
    return {"application/json": {"schema": schema}}


def _file(media_types: Sequence[str]) -> dict[str, object]:
    return {each: {"schema": {"type": "string", "format": "binary"}} for each in media_types}


@cache
def _described() -> dict[str, object]:
    routes = {h: about for h in (*api.ROUTES, *notebook.ROUTES) if (about := description_of(h))}
    commands = [codec_of(Referee(open_game(game))).commands.values() for game in all_games()]
    unions = [reduce(operator.or_, each) for each in commands]
    parts = [part for d in routes.values() for part in (d.body, d.query, d.reply) if part]
    game_views = [get_type_hints(game.view)["return"] for game in all_games().values()]
    kinds = [Refused, AnyCommand, *unions, *game_views, *parts]
    found, components = msgspec.json.schema_components(kinds, ref_template=_REF)
    schemas = dict(zip(kinds, found, strict=True))
    every = {option["$ref"]: option for union in unions for option in schemas[union]["anyOf"]}
    # Options hold a command too, so the base class stands for all of them wherever it is named.
    components[schemas[AnyCommand]["$ref"].rpartition("/")[2]] = {
        "title": "Command",
        "description": "A table accepts its own commands and those of its game.",
        "anyOf": list(every.values()),
    }
    either = {"anyOf": [schemas[view] for view in game_views]}
    schemas[views.View] = {"allOf": [schemas[views.View], either]}
    paths: dict[str, dict[str, object]] = {}
    for handler, about in routes.items():
        path = next(iter(handler.paths)).replace(":str}", "}")
        method = next(iter(handler.http_methods)).lower()
        paths.setdefault(path, {})[method] = _operation(handler, about, path, schemas, components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Veil", "version": version("veil")},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(
    handler: HTTPRouteHandler,
    about: Described,
    path: str,
    schemas: Mapping[object, _Schema],
    components: Mapping[str, _Schema],
) -> dict[str, object]:
    text = {"type": "string"}
    named = [part[1:-1] for part in path.split("/") if part.startswith("{")]
    parameters = [{"name": n, "in": "path", "required": True, "schema": text} for n in named]
    parameters += [{"name": n, "in": "header", "schema": text} for n in about.headers]
    if about.query:
        query = components[about.query.__name__]
        parameters += [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in query["properties"].items()
        ]
    refused = _json(schemas[Refused])
    operation: dict[str, object] = {
        "operationId": handler.handler_name,
        "description": handler.fn.__doc__,
        "parameters": parameters,
        "security": [] if about.public else [{"seat": []}],
        "responses": {
            str(handler.status_code): {
                "description": "Done.",
                "content": _json(schemas[about.reply]) if about.reply else _file(about.reply_file),
            },
            "4XX": {"description": "Refused, and nothing changed.", "content": refused},
            "503": {"description": "The database failed; send it again.", "content": refused},
        },
    }
    if about.body:
        operation["requestBody"] = {"required": True, "content": _json(schemas[about.body])}
    if about.body_file:
        operation["requestBody"] = {"required": True, "content": _file(about.body_file)}
    return operation


@get("/openapi.json", sync_to_thread=True)
def schema(request: AnyRequest) -> Response[bytes]:
    described = _described() | {"servers": [{"url": access.prefix(request) or "/"}]}
    return Response(msgspec.json.encode(described), media_type="application/json")
