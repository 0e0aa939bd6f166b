"""Answering with JSON."""

from fastapi import Response

from bluffhouse.server.live.encoding import to_json

OK = {"ok": True}


class JSONAnswer(Response):
    """An answer in JSON. It is encoded like a socket's frames, so only what has a public form can be sent."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        """Encode the answer's content as JSON."""
        return to_json(content).encode()
