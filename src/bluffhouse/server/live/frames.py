"""All that a client is ever sent about a game. It is built from views and events, and never from a state."""

from bluffhouse.server.live import shapes
from bluffhouse.server.tables import clocks, pauses
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.table import Player


def table_frame(loaded: LoadedTable, player_id: int | None) -> shapes.TableFrame:
    """Describe a table as one player sees it, or as a spectator does if `player_id` is None."""
    table = loaded.table
    view = loaded.state.view(table.seat_of(player_id))
    has_started = table.status != "waiting"
    present = {player.id for player in table.players}
    return {
        "type": "table",
        "seat": view.seat,
        "me": player_id,
        "invite": None if player_id is None else table.invite,
        "to_move": view.to_move if has_started else (),
        "legal_moves": view.legal_moves if has_started else (),
        "view": view,
        "version": table.version_seen_by(player_id),
        "status": table.status,
        "turn": table.turn,
        "points": view.points,
        "pot": view.pot,
        "is_over": view.is_over,
        "winners": view.winners,
        "places": loaded.places,
        "players": [_listed(loaded, player) for player in table.players],
        "seats": table.seats,
        "games": table.games,
        "rules_by_game": table.rules_by_game,
        "leader": table.leader,
        "clock": table.clock,
        "grace": table.grace,
        "slow": table.slow,
        "stand_in_wait": table.stand_in_wait,
        "is_wait_fixed": clocks.is_promise_fixed(loaded, player_id),
        "unrated": table.unrated,
        "next_unrated": None if table.status == "playing" else table.why_unrated(),
        "pace": table.pace,
        "skip": table.skip,
        "chat": table.chat,
        "talk": [remark for remark in table.talk if remark.player in present],
        "paused": loaded.is_paused,
        "agreed_pause": _agreed_pause(loaded),
        "premove": table.player(player_id).premove if player_id in present else (),
        "reveal_seconds": table.reveal_seconds,
        "events": loaded.events,
        "stand_in_moves": loaded.stand_in_moves,
        "night": table.night,
        "next_night": table.next_night,
    }


def _agreed_pause(loaded: LoadedTable) -> shapes.AgreedPause | None:
    """Describe the table's agreed pause, if it has one or somebody has asked for one."""
    pause = loaded.table.agreed_pause
    if pause is None:
        return None
    return {
        "has_begun": loaded.table.is_paused_by_agreement,
        "wanted_by": pause.wanted_by,
        "waiting_for": [person.id for person in pauses.yet_to_agree(loaded)],
        "seconds_left": None if pause.ends_at is None else max(0, round(pause.ends_at - loaded.host.now())),
    }


def _listed(loaded: LoadedTable, player: Player) -> shapes.Player:
    """Describe a player for the list that everyone gets. It leaves out their tokens and links."""
    seconds_left = None
    if player.deadline is not None and player in loaded.players_to_move():
        seconds_left = max(0, round(player.deadline - loaded.host.now()))
    return {
        "id": player.id,
        "name": player.name,
        "bot": player.bot,
        "ready": player.ready,
        "stand_in": player.stand_in,
        "seconds_left": seconds_left,
        "wins": player.wins,
        "hints": player.hints,
        "had_help": player.had_help,
        "colour": player.colour,
        "hurried": player.hurried,
        "failures": player.failures,
        "replaced": player.replaced,
        "portrait": player.portrait,
        "resigned": player.resigned,
        "stand_in_played": loaded.is_mostly_by_stand_in(player),
        "shut_out": player.shut_out,
    }
