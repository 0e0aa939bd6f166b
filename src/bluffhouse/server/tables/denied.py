"""Why a request is turned down."""

from bluffhouse.core import Refusal, message


class Denied(Refusal):
    """A refusal with an HTTP status of its own. Any other refusal is answered with 422.

    Its text is `denied.CODE` in the locale files.
    """

    def __init__(self, status: int, code: str, **params: object) -> None:
        super().__init__(message(f"denied.{code}", **params))
        self.status = status
