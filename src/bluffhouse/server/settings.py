"""What a host may choose. `docs/hosting.md` explains each."""

from dataclasses import dataclass

from bluffhouse.core import Game


@dataclass(frozen=True)
class Settings:
    """The flags of `bluffhouse serve` that are not about where it listens."""

    db: str
    host_rules: Game | None = None
    proxies: tuple[str, ...] = ("127.0.0.1", "::1")  # Whose X-Forwarded-For is believed.
    keep_days: int = 90  # 0 keeps abandoned tables for ever.
    allowance: float = 1  # Multiplies the limits on each client. 0 lifts them.

    def default_rules(self, game: str) -> dict[str, object]:
        """Give the house rules that the host has chosen for new tables of a game, if any."""
        chosen = self.host_rules
        return chosen.house_rules if chosen and chosen.name == game else {}
