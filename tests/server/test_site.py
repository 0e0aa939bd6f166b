"""Bad requests, and the home network."""

import httpx
import ifaddr
import pytest

import bluffhouse
from bluffhouse.server import network

TABLE = {"game": "all-in", "seats": ["open", "casual"]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "allin"}, 'Did you mean "all-in"?'),
        ({"seats": ["open"]}, "from 2 to 4, not 1"),
        ({"seats": ["open", "casul"]}, 'Did you mean "casual"?'),
        ({"seats": ["open", "os:system"]}, "There is no bot"),
        ({"rules": {"round": 3}}, 'Did you mean "rounds"?'),
        ({"rules": {"players": 3}}, "There is no house rule"),
        ({"clok": 3}, 'Did you mean "clock"?'),
        ({"clock": -1}, "clock"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(live, change, cause):
    answer = live.http.post("/api/tables", json=TABLE | change)
    assert answer.status_code == 422
    assert cause in answer.json()["message"]


def test_every_error_has_the_same_form(live):
    as_json = {"Content-Type": "application/json"}
    answers = [
        live.http.get("/api/tables/nothing"),
        live.http.get("/api/nothing"),
        live.http.post("/api/tables", content="{", headers=as_json),
        live.http.post("/api/tables", content=" " * 1_000_001, headers=as_json),
        live.http.post("/api/replays", content="format = "),
        live.table(names=[]).join(" \n"),
    ]
    assert [answer.status_code for answer in answers] == [404, 404, 422, 413, 422, 422]
    assert all(answer.json().keys() == {"code", "params", "message"} for answer in answers)


def test_the_page_is_served_under_a_strict_policy(live):
    assert live.http.get("/healthz").status_code == 200
    policy = live.http.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_hosts_rules_are_the_default_for_their_game(serve):
    live = serve(host_rules=bluffhouse.load("all-in", points=25))
    assert live.table().get()["points"] == [24, 24]
    assert live.table(rules={}).get()["points"] == [19, 19]
    assert live.table("gambler", ["open"] * 3).get()["status"] == "playing"


def test_the_server_stays_on_localhost_until_the_host_opens_it(serve):
    told = []
    live = serve(announce=lambda urls, invitation: told.append(urls[0] + invitation))
    address = f"http://127.0.0.2:{live.port}/"
    table = live.table(wait=True)
    assert live.http.get("/api/network").json() == {"urls": [], "is_host": True}
    for headers in (
        {"Host": "elsewhere.test"},
        {"Origin": "http://elsewhere.test"},
        {"X-Forwarded-For": "127.0.0.1"},
    ):
        assert live.http.post("/api/network", headers=headers).status_code == 403
    with pytest.raises(httpx.ConnectError):
        httpx.get(address, trust_env=False)
    assert live.http.post("/api/network").json()["urls"] == [address]
    assert httpx.get(address, trust_env=False).status_code == 200
    assert told == [f"{address}#/t/{table.id}/{table.invite}"]


def test_a_public_url_is_the_only_address_and_nobody_is_the_host(serve):
    live = serve(public_url="https://club.test/games")
    assert live.http.get("/api/network").json() == {"urls": ["https://club.test/games/"], "is_host": False}
    assert live.http.post("/api/network").status_code == 403


def test_a_machine_on_no_network_says_so(serve):
    assert serve(find_addresses=list).http.post("/api/network").json()["code"] == "denied.no-network"


def test_the_home_address_is_read_from_the_interfaces(monkeypatch):
    machine = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4", "wlan0": "192.168.1.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in machine.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["192.168.1.7", "172.17.0.1"]
