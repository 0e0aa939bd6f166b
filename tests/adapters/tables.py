import pytest

every_table = pytest.mark.parametrize(
    ("name", "players"), [("all-in", 2), ("all-in", 3), ("all-in", 4), ("gambler", 3), ("gambler", 4)]
)
