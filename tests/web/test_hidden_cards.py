"""A monkey test: whatever is tapped, a watching window and a covered shared device show no hidden card."""

import random
from collections import Counter
from contextlib import suppress

from playwright.sync_api import Error as Navigated
from playwright.sync_api import expect

SECRET = 11  # North lays it face down. No other card of this table is an 11.
STEPS = 120
# Reports each moment at which the table's screens show the secret, or anything else of a seat's own.
# The solver is kept out of it: it is slow, and is only ever given cards that have been shown.
SPY = """(table, privateLinks) => {
  const leaks = {
    card: () => [...document.querySelectorAll(".card .face")].some((face) => face.textContent === "SECRET"),
    controls: () => document.querySelector(".play.steady [data-move]"),
    narration: () => document.querySelector("#narrator")?.textContent.includes("Your turn"),
  };
  let [screen, isThere] = [null, false];
  new MutationObserver(() => {
    if (screen !== (screen = document.querySelector("main"))) isThere = location.hash.includes(table);
    for (const [kind, test] of Object.entries(leaks)) if (isThere && test()) console.warn("leak", kind);
    const links = [...document.querySelectorAll(".share input")].map((input) => input.value).join();
    if (privateLinks.some((start) => links.includes(start))) console.warn("leak", "private link");
  }).observe(document, { childList: true, subtree: true, characterData: true });
  const send = fetch;
  window.requests = 0;
  window.fetch = (path, options) => {
    if (/drills|puzzles|reviews|strategies|marks|reads|trainings/.test(path)) return Promise.reject();
    requests++;
    return send(path, options).finally(() => requests--);
  };
  window.print = () => {};
}""".replace("SECRET", str(SECRET))
# Waits until the page is at rest, and names its controls. Those that leave the window are left out, and so
# is the one step that is meant to show a seat's secrets.
CONTROLS = """async () => {
  for (let calm = 0, tries = 0; calm < 2 && tries < 300; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 10));
    calm = requests || !document.querySelector("main") || document.querySelector(".loading") ? 0 : calm + 1;
  }
  const within = document.querySelector("dialog") ?? document;
  const name = (control) => control.ariaLabel ?? (control.closest("label") ?? control).textContent;
  window.controls = [...within.querySelectorAll("a, button, summary, select, [type=checkbox]")].filter(
    (control) => !control.matches(":disabled, [download], [target]") && !name(control).startsWith("I am "),
  );
  return [location.hash, controls.map((control) => [name(control), control.getAttribute("href") ?? ""])];
}"""
USE = """([index, luck]) => {
  const control = controls[index];
  if (control.localName !== "select") return control.click();
  if (control.value !== "0" || !control.closest("label").textContent.startsWith("Language")) {
    control.selectedIndex = Math.floor(luck * control.length);
    control.dispatchEvent(new Event("change"));
  }
}"""


class Monkey:
    """Uses the controls of one window at random, the least used first, with links, reloads and Back."""

    def __init__(self, me, table, seed, private_links, avoided=()):
        self.avoided = avoided
        self.me, self.table, self.random = me, table, random.Random(seed)
        self.leaks, self.used, self.path, self.steps_away = [], Counter(), [], 0
        me.page.add_init_script(f"({SPY})({table.id!r}, {private_links!r})")
        me.page.on("console", self._note)

    def _note(self, entry):
        if entry.text.startswith("leak"):
            self.leaks.append((entry.text, self.path[-6:]))

    def wander(self, steps, *wanted):
        """Take so many steps, and then more until each control that is named has been used."""
        self.wanted = set(wanted)
        for step in range(10 * steps):
            if step >= steps and not self.wanted:
                return
            with suppress(Navigated):
                self._step()
            assert self.leaks == []
        assert self.wanted == set()

    def _step(self):
        page, table = self.me.page, self.table
        address, controls = page.evaluate(CONTROLS)
        self.steps_away = 0 if table.id in address else self.steps_away + 1
        luck = self.random.random()
        if self.steps_away > 4 or not controls or luck < 0.04:
            self.path.append(
                link := self.random.choice([f"#/t/{table.id}", f"#/t/{table.id}/{table.invite}"])
            )
            self.me.open(link)
        elif luck < 0.08:
            self.path.append("reload")
            page.reload()
        elif luck < 0.14 and page.evaluate("history.length") > 4:
            self.path.append("Back")
            page.go_back()
            if not page.url.startswith(self.me.base):
                page.go_forward()
        else:
            # The ways to this table and its menu wear more slowly, since that is where a card would show.
            def wear(index):
                name, href = controls[index]
                rate = 0.2 if table.id in href or name in ("Table menu", "Bluffhouse") else 1
                uses = self.used[name]
                return (
                    name in self.avoided,
                    name not in self.wanted,
                    uses > 0,
                    rate * uses + self.random.random(),
                )

            index = min(range(len(controls)), key=wear)
            self.path.append(name := controls[index][0])
            self.used[name] += 1
            self.wanted.discard(name)
            page.evaluate(USE, [index, self.random.random()])


def second_game(table):
    """After a first game, so that there is a replay and a review, North lays the secret card."""
    table.ready(0, 1, 2)
    table.play("p1 dice 1, p1 card 1, p2 card 2, p3 card 3, p1 bet 1, p2 fold, p3 fold")
    table.send("PATCH", who=0, leader=0)
    table.ready(0, 1, 2)
    table.play(f"p1 dice 2, p1 card {SECRET}")


def new_table(live):
    return live.table(seats=["open"] * 3, names=[], wait=True, rules={"rounds": 1}, grace=86400)


def test_a_watching_window_never_shows_the_card_of_its_browsers_seat(device, live):
    me = device().join(table := new_table(live), "North")
    table.tokens.append(me.token)
    table.join("East"), table.join("South"), second_game(table)
    # The spy does see the card in the window that may show it.
    own_window = Monkey(me, table, seed=0, private_links=[])
    me.page.reload()
    expect(me.page.locator(".card.up")).to_have_text([str(SECRET)])
    assert "leak card" in [kind for kind, _ in own_window.leaks]
    me.page.close()
    me.page = me.context.new_page()
    monkey, sent = Monkey(me, table, seed=1, private_links=["/link/"]), []
    me.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    me.page.on("request", lambda request: sent.append(request.headers.get("authorization", "")))
    me.open(f"#/t/{table.id}/watch")
    my_place = me.text("place.me") + me.text("place.me-about")
    monkey.wander(STEPS, "Bluffhouse", "Review", "Replay", "Go to the table", my_place, "Table menu")
    assert not [each for each in sent if table.tokens[0] in each]


def test_a_covered_device_never_shows_a_card_while_its_seats_leave_one_by_one(device, live):
    table = new_table(live)
    tablet = device(fresh=True).share(table, "North", "East")
    table.join("South"), second_game(table)
    # These would make it a watching window for good, or give up its seats. Either leaves no cover to test.
    ways_out = ("join.watch", "tv.make", "tv.here", "tv.connect", "devices.revoke", "devices.erase")
    monkey = Monkey(tablet, table, 2, ["/link/", f"/move/{table.id}"], [*map(tablet.text, ways_out)])
    tablet.page.reload()
    monkey.wander(STEPS // 2, "Table menu", "Move the seat of North to another device")
    code = table.send("POST", "/handovers?leave=true", 1).json()["code"]
    table.tokens[1] = table.send("POST", "/devices", code=code).json()["token"]
    assert table.get(1)["seat"] == 1
    tablet.open(f"#/t/{table.id}").page.locator(".board").wait_for()
    monkey.wander(STEPS // 2, "Table menu", "This device is only mine now")
    assert table.get(0)["view"]["card"] == SECRET
