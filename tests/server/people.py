"""Someone with a browser's cookie jar, at a real server."""

import httpx


class Person:
    def __init__(self, live, name="North", **made):
        self.http = httpx.Client(base_url=f"{live.url}/api", trust_env=False, timeout=300)
        self.made = self.http.post("profile", json={"name": name, **made})

    @property
    def profile(self):
        return self.http.get("profile").json().get("profile")

    @property
    def results(self):
        return [entry["outcome"] for entry in self.http.get("profile/results").json()["entries"]]

    def keep(self, table, *people):
        """Adopt these people's seats, or with none get tokens for the profile's."""
        body = {"tokens": [table.tokens[who] for who in people]}
        return self.http.put(f"profile/tables/{table.id}", json=body).json()["tokens"]

    def link(self):
        return self.http.post("profile/links").json()["code"]
