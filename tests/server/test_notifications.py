"""Notifications, as a push service on loopback gets them."""

import json
import logging
from ipaddress import ip_address

import pytest
from sqlalchemy import func, select

from bluffhouse.locales import LANGUAGES, message
from bluffhouse.server.push import addresses, delivery, notifier
from bluffhouse.server.push.addresses import Reach
from bluffhouse.server.storage import backups, presence, schema
from bluffhouse.server.tables.denied import Denied
from tests.live import eventually, next_frame
from tests.server.people import Person
from tests.server.postgres import on_both_databases
from tests.server.push_service import PushService, signed_claims

HOUR, DAY = 3600, 24 * 3600
TO_THE_BETTING = "p1 dice 1, p1 card 5, p2 card 2"


@pytest.fixture
def service(tmp_path):
    with PushService(tmp_path) as service:
        yield service


@pytest.fixture
def live(serve, service):
    return service.admit(serve(public_url="https://club.test/games/"))


def subscribe(person, inbox, language="en"):
    return person.http.put("push/subscription", json=inbox.subscription | {"language": language})


def listening(service, table, who, language="en"):
    """Bring a seat to a device that has a subscription."""
    settle(table.live)
    person, inbox = Person(table.live), service.inbox()
    person.take_seat(table, who, leave=False)
    assert subscribe(person, inbox, language).status_code == 200
    inbox.owner = person
    return inbox


def settle(live):
    """Wait until all the news so far has been sent, or passed over."""
    live.run(live.services.notifier.wait_until_sent(60))


def told(live, inbox):
    """The titles that have come since this was last asked."""
    settle(live)
    titles, inbox.posts = inbox.titles, []
    return titles


def let_pass(live, seconds):
    live.database.uptime.go_on_from(live.database.uptime.now() + seconds)


def count_subscriptions(live):
    return live.database.run(lambda db: db.scalar(select(func.count()).select_from(schema.subscriptions)))


@on_both_databases
def test_someone_who_got_ready_and_left_is_told_of_the_start_and_of_each_turn(live, service):
    table = live.table(names=["North"], wait=True, clock=DAY, slow=True, rules={"rounds": 1})
    north = listening(service, table, 0)
    table.ready(0)
    table.join("South")
    south = listening(service, table, 1)
    assert told(live, north) == []
    table.ready(1)
    settle(live)
    assert north.messages == [
        {
            "title": "Your game has started, and it is your turn",
            "body": "All In with South",
            "table": table.id,
            "language": "en",
        }
    ]
    assert (len(told(live, north)), told(live, south)) == (1, ["Your game has started"])
    for move, for_north, for_south in [
        ("p1 dice 1", ["Your turn"], ["Your turn"]),
        ("p2 card 2", [], []),
        ("p1 card 5", ["Your turn"], []),
        ("p1 bet 1", [], ["Your turn"]),
        ("p2 fold", ["Your game is over"], ["Your game is over"]),
    ]:
        table.play(move)
        assert (move, told(live, north), told(live, south)) == (move, for_north, for_south)


def test_a_notification_is_signed_by_the_server_and_shows_the_service_nothing(live, service):
    table = live.table(clock=DAY)
    inbox = listening(service, table, 1)
    table.play("p1 dice 1")
    settle(live)
    [(headers, body)] = inbox.posts
    key, claims = signed_claims(headers["Authorization"])
    assert key == live.http.get("/api/push/key").json()["key"]
    assert (claims["aud"], claims["sub"]) == (service.origin, "https://club.test/games/")
    assert f"https://{headers['Host']}" == service.origin
    assert (headers["Content-Encoding"], headers["TTL"], len(headers["Topic"])) == ("aes128gcm", str(DAY), 32)
    assert [word for word in (table.id, "North", "turn") if word.encode() in bytes(headers) + body] == []


def test_games_that_differ_in_their_cards_send_the_same_words(live, service):
    heard = []
    for cards in ("p1 card 5, p2 card 2", "p1 card 1, p2 card 6"):
        table = live.table()
        table.play("p1 dice 1")
        inbox = listening(service, table, 1)
        table.play(f"{cards}, p1 bet 1")
        settle(live)
        heard.append([inbox.decrypt(body).replace(table.id.encode(), b"") for _, body in inbox.posts])
    assert heard[0] == heard[1] != []


def test_a_device_that_a_seat_has_left_is_told_no_more(live, service):
    table = live.table()
    inbox = listening(service, table, 1)
    Person(live).take_seat(table, 1)
    table.play("p1 dice 1")
    assert told(live, inbox) == []


def test_each_device_of_a_person_is_told_in_its_own_language(live, service):
    table, inboxes = live.table(names=["North", south := Person(live, "South")]), {}
    settle(live)
    for language, asked in zip(LANGUAGES, ("en", "zh-TW", "vi", "ja-JP"), strict=True):
        inboxes[language] = service.inbox()
        subscribe(Person(live, code=south.code()), inboxes[language], asked)
    table.play("p1 dice 1")
    heard = {language: told(live, inbox) for language, inbox in inboxes.items()}
    assert heard == {language: [message("news.turn").text(language)] for language in LANGUAGES}


def test_nobody_is_told_of_a_table_that_they_are_looking_at(live, service):
    table = live.table()
    inbox = listening(service, table, 1)
    with table.socket(1) as socket:
        next_frame(socket)
        table.play(TO_THE_BETTING)
        assert told(live, inbox) == []
        socket.send(json.dumps({"looking": False}))
        eventually(lambda: not live.services.sockets.looking_at(table.id))
        table.play("p1 bet 1")
        assert told(live, inbox) == ["Your turn"]
    with table.socket(hello=json.dumps({"token": table.tokens[1], "looking": False})) as socket:
        assert next_frame(socket, "presence")["here"] == [1]
        table.play("p2 fold")
        assert told(live, inbox) == ["Your turn"]


@on_both_databases
def test_several_processes_share_the_key_and_who_is_looking_and_tell_once(live, serve, service):
    other, table = service.admit(serve()), live.table()
    inbox = listening(service, table, 1)
    assert other.http.get("/api/push/key").json() == live.http.get("/api/push/key").json()

    def is_seen_looking():
        return live.database.run(presence.looking_elsewhere, live.database.process, 0, table.id) == {1}

    with table.through(other).socket(1) as socket:
        eventually(is_seen_looking)
        table.play(TO_THE_BETTING)
        assert told(live, inbox) == []
        socket.send(json.dumps({"looking": False}))
        eventually(lambda: not is_seen_looking())
        table.play("p1 bet 1")
        while len(next_frame(socket)["view"]["history"]) < 5:
            pass
        settle(other)
        assert told(live, inbox) == ["Your turn"]


@on_both_databases
def test_a_backup_keeps_the_key_and_the_subscriptions(live, serve, service, tmp_path):
    table = live.table()
    inbox = listening(service, table, 1)
    backups.back_up(live.db, tmp_path / "backup.db")
    fresh = serve(db=tmp_path / "restored.db")
    key = live.http.get("/api/push/key").json()["key"]
    assert fresh.http.get("/api/push/key").json()["key"] != key
    backups.restore(tmp_path / "backup.db", fresh.db)
    table.through(service.admit(fresh)).play("p1 dice 1")
    settle(fresh)
    assert [signed_claims(headers["Authorization"])[0] for headers, _ in inbox.posts] == [key]


@on_both_databases
def test_a_clock_that_is_nearly_out_is_told_once_also_after_a_restart(live, service):
    table = live.table(clock=DAY, slow=True)
    inbox, version = listening(service, table, 0), table.get(1)["version"]
    live.restart()
    let_pass(service.admit(live), 18 * HOUR + 10)
    eventually(lambda: inbox.posts)
    assert told(live, inbox) == ["Your time is nearly out: 6 hours left to move"]
    assert table.get(1)["version"] == version
    table.send("POST", "/stand-ins", 1, seat=0)  # In a slow game, that takes no time away.
    assert told(live, inbox) == []
    let_pass(live, 6 * HOUR)
    eventually(lambda: inbox.posts)
    assert told(live, inbox) == ["Your time ran out. Tap to take your seat back"]


def test_someone_for_whom_a_stand_in_is_asked_is_told_how_long_they_have(live, service):
    table = live.table(clock=DAY, grace=3 * HOUR)
    inbox = listening(service, table, 0)
    table.send("POST", "/stand-ins", 1, seat=0)
    assert told(live, inbox) == ["Your time is nearly out: 3 hours left to move"]


def test_a_turn_is_not_told_if_it_was_chosen_ahead_unless_that_choice_lapses(live, service):
    table = live.table(rules={"points": 5})
    table.play(f"{TO_THE_BETTING}, p1 bet 1")
    inbox = listening(service, table, 0)
    table.send("PUT", "/premove", 0, moves=["fold"], turn=table.get()["turn"])
    table.play("p2 bet 2")
    eventually(lambda: table.get()["view"]["round"] == 2)
    assert told(live, inbox) == []
    table.play("p2 dice 1, p1 card 1, p2 card 1")
    told(live, inbox)
    table.send("PUT", "/premove", 0, moves=["call"], turn=table.get()["turn"])
    table.play("p2 bet 4")
    assert told(live, inbox) == ["Your turn"]


def test_a_game_against_bots_tells_of_no_turn(live, service):
    table = live.table(seats=["open", "casual"])
    inbox = listening(service, table, 0)
    table.finish()
    assert told(live, inbox) == []


def test_each_step_of_a_pause_is_told_but_requests_cannot_pester(live, service):
    table = live.table(clock=DAY, slow=True)
    north, south = (listening(service, table, who) for who in (0, 1))

    def wish(who, wanted):
        table.send("PUT", "/pause", who, wanted=wanted)
        return told(live, north), told(live, south)

    assert wish(1, True) == (["Will you agree to pause the game?"], [])
    assert wish(0, False) == ([], ["There will be no pause: the game goes on"])
    wish(1, True)
    assert wish(0, True)[1] == ["Your game is paused, and no clock runs"]
    let_pass(live, 50 * HOUR)
    assert wish(1, False)[0] == ["The pause ends in 5 hours"]
    let_pass(live, 5 * HOUR + 10)
    eventually(lambda: north.posts)
    assert told(live, north) == ["Your turn"]
    assert [title for wanted in (True, False) * 5 for title in wish(1, wanted)[0]] == [
        "Will you agree to pause the game?"
    ]


def test_a_service_that_does_not_answer_holds_up_no_move_and_nobody_else(live, service, monkeypatch):
    monkeypatch.setattr(delivery, "DELIVERY_SECONDS", 600)
    table = live.table()
    north, south = (listening(service, table, who) for who in (0, 1))
    south.may_answer.clear()
    table.play("p1 dice 1")
    eventually(lambda: south.posts and north.posts)
    table.play("p1 card 5, p2 card 2, p1 bet 1")
    table.send("PATCH", "/me", 0, resigned=True)
    eventually(lambda: "Your turn" in north.titles[1:])
    assert south.titles == ["Your turn"]
    south.may_answer.set()
    assert told(live, south)[-1] == "Your game is over"


def test_an_attempt_is_given_up_after_its_time(live, service, monkeypatch):
    monkeypatch.setattr(delivery, "DELIVERY_SECONDS", 0.2)
    inbox = listening(service, live.table(wait=True), 0)
    inbox.may_answer.clear()
    assert inbox.owner.http.post("push/trials", timeout=60).json() == {"is_sent": False}


@pytest.mark.parametrize(
    ("statuses", "attempts", "is_kept"),
    [([503, 429], 3, True), ([500] * 9, 3, True), ([403], 1, True), ([404], 1, False), ([410], 1, False)],
)
def test_a_busy_service_is_tried_again_and_a_gone_subscription_is_deleted(
    live, service, monkeypatch, statuses, attempts, is_kept
):
    monkeypatch.setattr(notifier, "RETRY_WAITS_SECONDS", (0, 0))
    table = live.table()
    inbox = listening(service, table, 1)
    inbox.answers = [(status, {}) for status in statuses]
    table.play("p1 dice 1")
    assert (len(told(live, inbox)), count_subscriptions(live)) == (attempts, int(is_kept))


def test_a_redirect_is_not_followed_and_the_log_names_no_address(live, service, caplog):
    inbox, elsewhere = listening(service, live.table(wait=True), 0), service.inbox()
    inbox.answers = [(307, {"Location": elsewhere.subscription["endpoint"]})]
    assert inbox.owner.http.post("push/trials").json() == {"is_sent": False}
    assert (inbox.titles, elsewhere.posts) == (["Notifications work"], [])
    [logged] = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert (logged.outcome, logged.cause, "localhost" in str(vars(logged))) == ("refused", 307, False)


def test_a_name_that_stands_for_a_private_address_is_never_called(live, service):
    inbox = listening(service, live.table(wait=True), 0)
    assert inbox.owner.http.post("push/trials").json() == {"is_sent": True}
    calls = service.connections
    live.services.notifier.delivery.reach = Reach(port=service.server_port, authorities=service.certificate)
    assert inbox.owner.http.post("push/trials").json() == {"is_sent": False}
    assert service.connections == calls


def test_a_service_with_the_certificate_of_another_name_gets_nothing(serve, tmp_path):
    with PushService(tmp_path, certified_name="other.test") as impostor:
        inbox = listening(impostor, impostor.admit(serve()).table(wait=True), 0)
        assert inbox.owner.http.post("push/trials").json() == {"is_sent": False}
        assert (impostor.connections > 0, inbox.posts) == (True, [])


def test_a_server_as_a_host_starts_it_takes_no_subscription_at_the_stand_in(serve, service):
    answer = subscribe(Person(serve()), service.inbox())
    assert (answer.status_code, answer.json()["code"]) == (422, "denied.push-address")


@pytest.mark.parametrize(
    "address",
    [
        *("0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.1", "169.254.1.1", "172.16.0.1", "192.0.0.9"),
        *("192.0.2.1", "192.168.1.1", "198.18.0.1", "224.0.1.1", "240.0.0.1", "255.255.255.255"),
        *("::", "::1", "fe80::1", "fc00::1", "fec0::1", "ff0e::1", "2001:db8::1", "2001::1", "::10.1.2.3"),
        *("::ffff:127.0.0.1", "::ffff:10.1.2.3", "64:ff9b::10.1.2.3", "64:ff9b:1::1", "2002:a01:203::1"),
    ],
)
def test_an_address_that_is_not_public_fails_the_check(address):
    assert not addresses.is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2600::1", "64:ff9b::93.184.216.34"])
def test_a_public_address_passes_the_check(address):
    assert addresses.is_public(ip_address(address))


@pytest.mark.parametrize(
    "endpoint",
    [
        *("http://push.test/a", "ftp://push.test/a", "https://push.test:8443/a", "https://me@push.test/a"),
        *("https://127.0.0.1/a", "https://2130706433/a", "https://0x7f.0x1/a", "https://[::1]/a"),
        *(
            "https://push.test\\@other.test/a",
            "https://push.test/a\r\nHost: other.test",
            "https://push.test/a\n",
        ),
        *("https://push.test/a b", "https://püsh.test/a", "https://push..test/a", "https:///a", ""),
    ],
)
def test_an_endpoint_that_is_not_plainly_https_to_a_name_is_refused(endpoint):
    with pytest.raises(Denied, match="only to a push service"):
        addresses.parse(endpoint, Reach())


def test_an_endpoint_may_have_the_signs_that_services_use():
    path = "/w/send/aB_c-1:APA91~x=?token=AwY%2bAA%3d&v=2"
    assert addresses.parse(f"https://eu-1.push.test{path}", Reach()) == ("eu-1.push.test", 443, path)


@pytest.mark.parametrize("change", [{"p256dh": "A" * 87}, {"p256dh": "A"}, {"auth": "AAAA"}])
def test_keys_for_which_nothing_could_be_encrypted_are_refused(live, service, change):
    inbox = service.inbox()
    inbox.subscription |= change
    assert subscribe(Person(live), inbox).json()["code"] == "denied.push-keys"


@on_both_databases
def test_a_device_has_one_subscription_which_ends_with_it(live, service):
    phone = Person(live)
    laptop, tablet = (Person(live, code=phone.code()) for _ in range(2))
    for device in (phone, phone, laptop, tablet):
        subscribe(device, last := service.inbox())
    assert count_subscriptions(live) == 3
    subscribe(stranger := Person(live), last)  # The tablet's browser has changed hands.
    assert tablet.http.post("push/trials").json()["code"] == "denied.not-subscribed"
    stranger.http.delete("push/subscription")
    assert count_subscriptions(live) == 2
    [laptop_id] = [each["id"] for each in laptop.profile["devices"] if each["is_this"]]
    phone.http.delete(f"profile/devices/{laptop_id}")
    assert count_subscriptions(live) == 1
    phone.http.delete("profile")
    assert count_subscriptions(live) == 0
    assert subscribe(laptop, last).status_code == 403
