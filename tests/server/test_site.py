"""Bad requests, and the home network."""

import mimetypes
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

import bluffhouse
from tests.live import require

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


def test_links_follow_a_change_of_network_once_the_host_has_opened_the_server(serve):
    found, told = ["127.0.0.2"], []
    live = serve(find_addresses=found.copy, announce=lambda urls, invitation: told.append(urls))
    live.http.post("/api/network")
    found[:] = ["127.0.0.3", "127.0.0.4"]
    with socket.create_server(("127.0.0.3", live.port)):  # One that cannot be had keeps no other shut.
        urls = live.http.get("/api/network").json()["urls"]
    assert urls == told[-1] == [f"http://127.0.0.4:{live.port}/"]
    assert httpx.get(urls[0], trust_env=False).status_code == 200


@pytest.mark.parametrize(
    ("routes", "first"),
    [
        ({}, "192.168.56.1"),
        ({"host0": 600, "wlan0": 100}, "10.0.0.7"),
        ({"wlan0": 100, "wg0": 50}, "192.168.56.1"),
        ({"br-lan": 0}, "172.20.0.2"),
    ],
)
def test_the_default_routes_address_comes_first_unless_it_is_a_vpns(routes, first):
    """On a machine of its own making, which is connected to nothing."""
    offered = {"wlan0": "10.0.0.7", "host0": "192.168.56.1", "br-lan": "172.20.0.2", "wg0": "192.168.9.2"}
    steps = [
        f"ip link add {name} type veth peer name {name}p; ip address add {address}/24 dev {name};"
        f"ip link set {name} up; ip link set {name}p up"
        for name, address in (offered | {"eth1": "169.254.3.4"}).items()
    ]
    steps += [f"ip route add default dev {name} metric {metric}" for name, metric in routes.items()]
    apart = ["unshare", "-rn", "sh", "-ec"]
    can_build = shutil.which("unshare") and subprocess.run([*apart, "ip link"], stdout=-1).returncode == 0
    require(can_build, "needs unshare, ip and the right to make a network namespace")
    ask = [sys.executable, "-c", "from bluffhouse.server.http import lan; print(*lan.addresses())"]
    found = subprocess.check_output([*apart, ";".join([*steps, '"$0" "$@"']), *ask], text=True).split()
    assert (found[0], sorted(found)) == (first, sorted(offered.values()))


def test_the_pages_files_have_their_types_whatever_the_system_says(serve, monkeypatch):
    web = Path(bluffhouse.__file__).with_name("web")
    samples = {path.suffix: path for path in web.rglob("*.*") if path.suffix != ".ts"}
    standard = {suffix: mimetypes.MimeTypes().guess_type(path)[0] for suffix, path in samples.items()}
    for suffix in samples:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    live = serve()
    for suffix, path in samples.items():
        served = live.http.get(path.relative_to(web).as_posix()).headers["content-type"]
        assert served.partition(";")[0].partition("/")[2] == standard[suffix].partition("/")[2]
