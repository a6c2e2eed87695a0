"""Requests made from /openapi.json, right and wrong: no 500, and replies as the schema has them."""

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.specs.openapi import checks

from tests.api.seats import answer, table, visitor
from tests.tables.mutation import ROUNDS
from veil.web import api, notebook

CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
ROUTES = {
    (next(iter(route.http_methods)), next(iter(route.paths)).replace(":str", ""))
    for route in (*api.ROUTES, *notebook.ROUTES)
}
UNDER_API = sorted(route for route in ROUTES if route[1].startswith("/api/"))


@pytest.fixture(scope="module")
def schema(shared_server):
    with visitor(shared_server) as http:
        return schemathesis.openapi.from_dict(answer(http.get("/openapi.json")))


def test_the_schema_is_valid_and_covers_all_of_api(schema):
    schema.validate()
    paths = schema.raw_schema["paths"]
    assert sorted((m.upper(), path) for path in paths for m in paths[path]) == UNDER_API


@pytest.mark.parametrize(("method", "path"), UNDER_API)
def test_a_route(server, http, schema, method, path):
    operation, commands = schema[path][method], path.endswith("/commands")
    cases = operation.as_strategy()
    if method == "POST" and not commands:
        cases |= operation.as_strategy(schemathesis.GenerationMode.NEGATIVE)
    hosts = [table(http, game, players=1)[0] for game in ("beyond", "through")]

    @settings(
        max_examples=(40 if commands else 8) * ROUNDS,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    @given(cases)
    def send(case):
        for gm in hosts:
            if "{id}" in path:
                case.path_parameters["id"] = gm.table
            headers = gm.bearer | {"X-Forwarded-For": http.headers["X-Forwarded-For"]}
            case.call_and_validate(server.url, session, headers, checks=CHECKS, timeout=60)

    with requests.Session() as session:
        session.trust_env = False
        send()
