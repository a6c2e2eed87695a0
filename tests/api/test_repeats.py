"""Making a table or taking a seat twice under one idempotency key does it once."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.api.seats import Seat, answer, host_of, refusal, table, visitor
from tests.serving import Server


def keyed(key=None):
    return {"Idempotency-Key": key or str(uuid4())}


def join(gm, name, headers, **more):
    body = {"invite": gm.invite, "name": name, **more}
    return gm.http.post(f"{gm.path}/seats", json=body, headers=headers)


def names(gm):
    return [seat["name"] for seat in gm.view()["seats"]]


def at_once(request):
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: answer(request()), range(4))
    assert others == [first] * 3
    return first


def test_repeats_at_once_and_after_a_crash_get_the_first_reply(tmp_path):
    key, new = keyed(), {"game": "through"}
    with Server(tmp_path) as server, server.client() as http:
        made = at_once(lambda: http.post("/api/tables", json=new, headers=key))
        gm = Seat(http, made["id"], made)
        joined = at_once(lambda: join(gm, "Cy", key, exact_name=True))
        server.restart()
        assert answer(http.post("/api/tables", json=new, headers=key)) == made
        answer(gm.post("/invite"))
        assert answer(join(gm, "Cy", key, exact_name=True)) == joined
        assert names(Seat(http, gm.table, joined)) == ["GM", "Cy"]


def test_an_import_is_repeated_safely(http):
    file, key = table(http)[0].get("/export").content, keyed()
    at_once(lambda: http.post("/api/tables/import", content=file, headers=key))


def test_a_key_opens_no_seat_but_that_of_its_own_request(http, server):
    (gm,), key = table(http, players=0), keyed("1")
    with visitor(server) as elsewhere:
        replies = [join(gm, "Cy", key), join(gm, "Di", key), join(gm.at(elsewhere), "Cy", key)]
    assert len({answer(reply)["token"] for reply in replies}) == 3
    assert names(gm) == ["GM", "Cy", "Di", "Cy 2"]
    assert "at most 200" in refusal(join(gm, "Ed", keyed("k" * 201)))


@pytest.mark.parametrize("removed", [True, False])
def test_a_repeat_revives_no_link_that_the_host_has_ended(http, removed):
    (gm,), key = table(http, players=0), keyed()
    seat = answer(join(gm, "Cy", key))["seat"]
    answer(gm.send("remove_seat", seat=seat) if removed else gm.post(f"/seats/{seat}/link"))
    before = names(gm)
    refusal(join(gm, "Cy", key), 401)
    assert names(gm) == before


def test_a_deleted_table_s_key_makes_a_new_one(http):
    made = {"json": {"game": "beyond"}, "headers": keyed()}
    gm = host_of(http, http.post("/api/tables", **made))
    gm.join("Cy")
    answer(http.delete(gm.path, headers=gm.bearer))
    assert names(host_of(http, http.post("/api/tables", **made))) == ["GM"]


def test_a_taken_name_is_numbered_unless_the_exact_one_is_asked_for(http):
    (gm,) = table(http, players=0)
    gm.join("Cy")
    assert "ask GM for your link" in refusal(join(gm, "cy", {}, exact_name=True))
    assert "veil recover" in refusal(join(gm, "GM", {}, exact_name=True))
    gm.join("Cy")
    assert names(gm) == ["GM", "Cy", "Cy 2"]
