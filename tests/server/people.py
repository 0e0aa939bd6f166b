"""Someone with a browser's cookie jar, at a real server."""

from datetime import date

import httpx

from tests.live import eventually


class Person:
    """With a `code`, they sign in. Give one in place of a name, and they sit down as themselves."""

    def __init__(self, live, name="North", code=None):
        self.name, self.http = name, httpx.Client(base_url=f"{live.url}/api", trust_env=False, timeout=300)
        self.made = self.sign_in(code) if code else self.http.post("profile", json={"name": name})

    @property
    def cookie(self):
        return "; ".join(map("=".join, self.http.cookies.items()))

    @property
    def profile(self):
        return self.http.get("profile").json().get("profile")

    @property
    def results(self):
        return [entry["outcome"] for entry in self.http.get("profile/results").json()["entries"]]

    @property
    def tables(self):
        return [each["id"] for each in self.http.get("profile/tables?finished=99").json()["tables"]]

    @property
    def device_id(self):
        return next(each["id"] for each in self.profile["devices"] if each["is_this"])

    def tokens(self, table, **body):
        return self.http.post(f"profile/tables/{table.id}/tokens", json=body).json()["tokens"]

    def code(self, kind="link"):
        return self.http.post(f"profile/codes/{kind}").json()["code"]

    def sign_in(self, code, key=None, **body):
        headers = {"Idempotency-Key": key} if key else {}
        return self.http.post("sign-in", json={"code": code, **body}, headers=headers)

    def revoke(self, other):
        return self.http.delete(f"profile/devices/{other.device_id}")

    def take_seat(self, table, who, leave=True):
        """Move a seat to this device, by its private link."""
        code = table.send("POST", f"/handovers?leave={leave}", who).json()["code"]
        table.tokens[who] = self.http.post(f"tables/{table.id}/devices", json={"code": code}).json()["token"]
        table.get(who)


def resign(table, who=0):
    table.send("PATCH", "/me", who, resigned=True).raise_for_status()
    eventually(lambda: table.get()["is_over"])


def lose(live, person, winner="Someone"):
    """Play a rated game, and give its table."""
    resign(table := live.table(names=[person, winner]))
    return table


def solve(person, is_right=True):
    """Answer today's puzzle."""
    person.http.put(f"profile/puzzles/gambler/{date.today()}", json={"is_right": is_right}).raise_for_status()


def age(live, column, seconds):
    """Move all the times in one column of the database into the past."""
    with live.database.engine.begin() as db:
        db.execute(column.table.update().values({column.name: column - seconds}))
