"""Games that are played over days: moves chosen ahead, pauses, the next game, and notifications."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from bluffhouse.locales import message
from tests.live import eventually
from tests.server.push_service import PushService
from tests.web.device import DESKTOP

DAY = 24 * 3600
OPENING = "p1 dice 1, p1 card 5, p2 card 2, p1 bet 1"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Version/17.0 Safari/604.1"
)
# Headless Chromium refuses all notifications, and a real one would call its maker's push service. So this
# plays the person who allows them, and the browser that subscribes, at the test's own service.
SUBSCRIBING = """{
  const { endpoint, ...keys } = %s;
  Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
  Notification.requestPermission = async () => (localStorage.permission = "granted");
  const subscription = () => localStorage.serverKey ? {
    options: { applicationServerKey: Uint8Array.from(JSON.parse(localStorage.serverKey)).buffer },
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => delete localStorage.serverKey,
  } : null;
  PushManager.prototype.getSubscription = async () => subscription();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (localStorage.isServiceDown) throw new DOMException("", "AbortError");
    localStorage.serverKey = JSON.stringify([...applicationServerKey]);
    return subscription();
  };
}"""
RECORD_NOTIFICATIONS = """() => {
  self.shown = [];
  registration.getNotifications = async () => [];
  registration.showNotification = async (title, options) => shown.push({ title, ...options });
}"""
TAP_NOTIFICATION = """(data) => new Promise((resolve) => {
  clients.openWindow = async (url) => resolve(url);
  const notification = { data, close() {} };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
})"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def service(tmp_path):
    with PushService(tmp_path) as service:
        yield service


def soon(me, check):
    """Playwright hears from the page only while it is called."""
    return eventually(lambda: me.page.wait_for_timeout(10) or check())


def facing_south(me, live, **options):
    table = me.seat(live.table(names=[], **options))
    table.join("South")
    return table


def subscribing(device, live, inbox):
    me = device(live, host="localhost")
    me.context.add_init_script(SUBSCRIBING % json.dumps(inbox.subscription))
    return me


def test_call_any_bet_outlasts_a_reload_and_is_played_from_the_home_page(device, live):
    me = device()
    table = facing_south(me, live, clock=DAY, slow=True)
    table.play(OPENING)
    call = me.button("all-in.ahead.call")
    for is_chosen in ("true", "false", "true"):
        call.click()
        expect(call).to_have_attribute("aria-pressed", is_chosen)
        me.page.reload()
        expect(call).to_have_attribute("aria-pressed", is_chosen)
    expect(me.page.locator(".ahead")).to_contain_text(me.text("premove.kept"))
    me.open().page.locator(".game").first.wait_for()
    table.play("p2 bet 2")
    eventually(lambda: table.get()["view"]["history"][-1] == [0, "call"])


def test_friends_agree_to_pause_and_one_of_them_ends_it(device, live):
    north, south, table = device(), device(size=DESKTOP), live.table(names=[], clock=DAY, slow=True)
    north.seat(table), south.seat(table, "South")
    clock = south.page.locator(".board").get_by_role("timer")
    for answer in ("pause.decline", "pause.agree"):
        expect(north.page.locator(".pause")).to_have_count(0)
        north.tap("options.title"), north.tap("pause.ask")
        expect(north.page.locator(".pause")).to_contain_text("until you have a yes from South")
        expect(south.page.locator(".pause")).to_contain_text("North asks to pause")
        expect(clock).to_be_visible()
        south.tap(answer)
    expect(north.page.locator(".pause")).to_contain_text(north.text("pause.on"))
    expect(clock).to_have_count(0)
    south.tap("pause.end")
    expect(south.button("pause.keep")).to_be_visible()
    expect(north.page.locator(".pause").get_by_role("timer")).to_be_visible()
    north.tap("pause.start-now")
    expect(clock).to_have_text(re.compile("24 hr|1 day"))
    expect(south.page.locator(".pause")).to_have_count(0)


def test_next_game_leads_through_the_tables_that_wait_for_me(device, live):
    me = device()
    tables = [facing_south(me, live) for _ in range(3)]
    for table in tables:
        table.play("p1 dice 1, p2 card 2")
    tables[1].play("p1 card 5, p1 bet 1")
    me.move("card 5"), me.page.locator('[data-move="bet 1"]').click()
    expect(me.page.locator(".next-game")).to_contain_text("It is your turn in 1 other game.")
    me.page.get_by_role("link", name="Next game").click()
    expect(me.page).to_have_url(re.compile(tables[0].id))
    expect(me.page.locator('[data-move="card 5"]')).to_be_enabled()
    tables[0].play("p1 card 5, p1 bet 1")
    expect(me.page.locator(".waiting")).to_have_text("Waiting for South")
    expect(me.page.locator(".next-game")).to_have_count(0)


def test_i_get_ready_and_leave_and_each_notification_alerts_and_opens_the_table(device, serve, service):
    live, inbox = service.admit(serve()), service.inbox()
    me = subscribing(device, live, inbox)
    table = me.seat(live.table(names=[], wait=True, clock=DAY, slow=True))
    with me.context.expect_event("serviceworker") as started:
        me.page.get_by_label("Notify me on this device").click()
    expect(me.page.get_by_text("Notifications are on.")).to_be_visible()
    me.tap("lobby.ready")
    me.button("lobby.not-ready").wait_for()
    me.open().page.locator(".game").first.wait_for()
    soon(me, lambda: not live.services.sockets.looking_at(table.id))
    table.join("South"), table.ready(1)
    eventually(lambda: inbox.posts)
    table.play("p1 dice 1")
    eventually(lambda: len(inbox.posts) == 2)

    worker, tools, registered = started.value, me.context.new_cdp_session(me.page), []
    worker.evaluate(RECORD_NOTIFICATIONS)
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda news: registered.extend(news["registrations"]))
    tools.send("ServiceWorker.enable")
    place = {"origin": me.base, "registrationId": soon(me, lambda: registered)[0]["registrationId"]}
    for count, pushed in enumerate(inbox.messages, 1):
        tools.send("ServiceWorker.deliverPushMessage", {**place, "data": json.dumps(pushed)})
        soon(me, lambda count=count: len(worker.evaluate("shown")) == count)
    shown = worker.evaluate("shown")
    assert [(each["title"], each["body"], each["tag"], each["renotify"]) for each in shown] == [
        ("Your game has started, and it is your turn", "All In with South", table.id, True),
        ("Your turn", "All In with South", table.id, True),
    ]
    assert worker.evaluate(TAP_NOTIFICATION, shown[1]["data"]) == f"{me.base}#/t/{table.id}"


def test_notifications_of_the_release_go_on_also_in_a_hidden_tab_and_follow_the_language(
    device, serve, service
):
    live, inbox = service.admit(serve()), service.inbox()
    me = subscribing(device, live, inbox)
    table = facing_south(me, live)
    me.page.evaluate("localStorage['bluffhouse.notify'] = 'true'; localStorage.permission = 'granted'")
    with me.page.expect_response("**/push/subscription"):
        me.page.reload()
    me.tap("settings.title")
    with me.page.expect_response("**/push/subscription"):
        me.page.locator("dialog").get_by_role("combobox", name="Language").select_option(label="日本語")
    soon(me, lambda: live.services.sockets.looking_at(table.id))
    me.page.evaluate(HIDE)
    soon(me, lambda: not live.services.sockets.looking_at(table.id))
    table.play("p1 dice 1")
    assert eventually(lambda: inbox.titles) == [message("news.turn").text("ja")]


def test_a_failure_to_subscribe_is_told_and_notifications_can_be_tried_and_turned_off(device, serve, service):
    live, inbox = service.admit(serve()), service.inbox()
    me = subscribing(device, live, inbox)
    facing_south(me, live, clock=DAY, slow=True).play(OPENING)
    me.page.evaluate("localStorage.isServiceDown = 'yes'")
    me.tap("notifications.offer")
    tick = me.page.get_by_label("Notify me on this device")
    tick.click()
    expect(me.page.locator("dialog .fault")).to_have_text(me.text("notifications.failed"))
    me.page.evaluate("delete localStorage.isServiceDown")
    with me.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        tick.click()
    expect(tick).not_to_be_checked()
    tick.click()
    me.tap("notifications.trial")
    expect(me.page.get_by_text(me.text("notifications.trial-sent"))).to_be_visible()
    assert inbox.titles[-1] == "Notifications work"
    with me.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        tick.click()
    assert (
        me.page.evaluate("fetch('api/push/trials', { method: 'POST' }).then(({ status }) => status)") == 409
    )
    assert me.page.evaluate("localStorage.serverKey") is None


@pytest.mark.parametrize(
    ("advice", "script", "options"),
    [
        ("needs-https", "", {}),
        ("needs-app", "delete window.PushManager", {"user_agent": IPHONE, "has_touch": True}),
        ("needs-browser", "delete window.PushManager", {}),
        ("needs-permission", "Object.defineProperty(Notification, 'permission', { value: 'denied' })", {}),
    ],
)
def test_where_push_cannot_work_the_lobby_says_what_would(device, live, advice, script, options):
    me = device(host="localhost", **options) if script else device()
    if script:
        me.context.add_init_script(script)
    me.seat(live.table(names=[], clock=DAY, slow=True))
    expect(me.page.locator(".lobby")).to_contain_text(me.text(f"notifications.{advice}"))
    expect(me.page.get_by_label("Notify me on this device")).to_have_count(0)


@pytest.mark.usefixtures("compiled_solver")
@pytest.mark.parametrize("was_asleep", [False, True])
def test_the_daily_puzzle_turns_over_when_it_is_left_open_overnight(device, was_asleep):
    me, today = device(timezone_id="UTC"), datetime.now(UTC)
    yesterday = today - timedelta(days=1)
    me.context.clock.install(time=yesterday.replace(hour=12))
    with me.page.expect_request(f"**/puzzles/gambler/{yesterday.date()}"):
        me.open("#/daily/gambler")
    with me.page.expect_request(f"**/puzzles/gambler/{today.date()}"):
        if was_asleep:
            me.context.clock.set_system_time(today.replace(hour=7))
            me.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        else:
            me.context.clock.fast_forward("13:00:00")
    expect(me.page.locator("[data-move]").first).to_be_enabled()
