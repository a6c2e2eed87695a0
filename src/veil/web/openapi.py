"""The schema of /api, from the same structs that the routes read and write.

Litestar could derive it only from bodies that it decodes itself, and those come through
`core.reading` instead, to be refused in plain words.
"""

import operator
from functools import cache, reduce
from importlib.metadata import version
from typing import Any, get_type_hints

import msgspec
from litestar import Response, get
from msgspec import Struct

from veil.adventure.referee import Referee
from veil.core.play import AnyCommand
from veil.games import all_games, open_game
from veil.screens import views
from veil.tables.saves.codec import codec_of
from veil.web import api, notebook
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest

_REF = "#/components/schemas/{name}"


class Refused(Struct, frozen=True):
    """One plain sentence, and the dotted path of the value at fault, if there is one."""

    detail: str
    field: str


def _json(schema: Any) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}


def _file(media_types: str) -> dict[str, Any]:
    return {
        each: {"schema": {"type": "string", "format": "binary"}} for each in media_types.split()
    }


@cache
def _described() -> dict[str, Any]:
    handlers: list[Any] = [
        h for h in (*api.ROUTES, *notebook.ROUTES) if h.opt.keys() & {"reply", "reply_file"}
    ]
    commands = [codec_of(Referee(open_game(game))).commands.values() for game in all_games()]
    unions = [reduce(operator.or_, each) for each in commands]
    parts = [h.opt[part] for h in handlers for part in ("body", "query", "reply") if part in h.opt]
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
    paths: dict[str, dict[str, Any]] = {}
    for handler in handlers:
        path = next(iter(handler.paths)).replace(":str}", "}")
        method = next(iter(handler.http_methods)).lower()
        paths.setdefault(path, {})[method] = _operation(handler, path, schemas, components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Veil", "version": version("veil")},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(handler: Any, path: str, schemas: Any, components: Any) -> dict[str, Any]:
    about, text = handler.opt, {"type": "string"}
    named = [part[1:-1] for part in path.split("/") if part.startswith("{")]
    parameters = [{"name": n, "in": "path", "required": True, "schema": text} for n in named]
    parameters += [{"name": n, "in": "header", "schema": text} for n in about.get("headers", ())]
    if "query" in about:
        query = components[about["query"].__name__]
        parameters += [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in query["properties"].items()
        ]
    refused = _json(schemas[Refused])
    operation = {
        "operationId": handler.handler_name,
        "description": handler.fn.__doc__,
        "parameters": parameters,
        "security": [] if about.get("public") else [{"seat": []}],
        "responses": {
            str(handler.status_code): {
                "description": "Done.",
                "content": _json(schemas[about["reply"]])
                if "reply" in about
                else _file(about["reply_file"]),
            },
            "4XX": {"description": "Refused, and nothing changed.", "content": refused},
            "503": {"description": "The database failed; send it again.", "content": refused},
        },
    }
    if "body" in about:
        operation["requestBody"] = {"required": True, "content": _json(schemas[about["body"]])}
    if "body_file" in about:
        operation["requestBody"] = {"required": True, "content": _file(about["body_file"])}
    return operation


@get("/openapi.json", sync_to_thread=True)
def schema(request: AnyRequest) -> Response[Any]:
    described = _described() | {"servers": [{"url": access.prefix(request) or "/"}]}
    return Response(msgspec.json.encode(described), media_type="application/json")
