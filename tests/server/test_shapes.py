"""What the server sends is what it declares."""

import pytest

from bluffhouse.server.actions import answers
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.shapes import TableFrame
from tests.server.shapes import view_schema


def test_openapi_has_the_form_of_every_answer(live):
    for path, operations in live.http.get("/openapi.json").json()["paths"].items():
        for operation in operations.values():
            success = next(found for status, found in operation["responses"].items() if status[0] == "2")
            assert success.get("content", {}).get("application/json", {}).get("schema") != {}, path


@pytest.mark.parametrize(("game", "rules"), [("all-in", {"rounds": 2}), ("gambler", {"max_rounds": 2})])
def test_frames_replays_and_views_have_the_declared_keys_and_no_others(live, game, rules):
    def check(model, value):
        assert model.model_validate(value).model_dump(mode="json") == value

    table = live.table(game, ["open", "casual", "casual"], rules=rules)
    table.send("POST", "/talk", 0, claim="stop 1")
    check(schema(TableFrame), table.finish())
    check(schema(answers.Replay), replay := table.send("GET", "/replay").json())
    for view in (table.get(0)["view"], *replay["steps"]):
        check(view_schema(game), view)
