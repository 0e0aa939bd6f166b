"""A person's own profile: its name, its devices and its seats. No route takes the id of a profile."""

import time
from functools import partial

from fastapi import APIRouter, Request

from bluffhouse.core import unknown
from bluffhouse.server.http.routes import PAGE_ONLY, Client, JSONText, Server, TableId, answers, cookie
from bluffhouse.server.http.routes.bodies import Body, Name, Tokens, Word
from bluffhouse.server.http.routes.cookie import Owner, Visitor
from bluffhouse.server.http.routes.seats import RetryKey
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.encoding import dumps
from bluffhouse.server.profiles import scoring
from bluffhouse.server.profiles.profile import Profile
from bluffhouse.server.storage import adoption, claims, profiles
from bluffhouse.server.storage.profiles import Device
from bluffhouse.server.tables import handover
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.lobby import link_secret
from bluffhouse.server.tables.table import PORTRAITS, LoadedTable

router = APIRouter(prefix="/api/profile", tags=[PAGE_ONLY])


class Looks(Body):
    name: Name | None = None
    portrait: Word | None = None

    def put_on(self, profile: Profile) -> None:
        if self.portrait not in (None, *PORTRAITS):
            raise unknown("portrait", self.portrait, PORTRAITS)
        profile.name, profile.portrait = self.name or profile.name, self.portrait or profile.portrait


class Newcomer(Looks):
    code: Word | None = None  # From a private link.


class Held(Body):
    tokens: Tokens


async def overview(server: Server, device: Device) -> answers.Overview:
    profile, tables = await server.database.ask(profiles.read, device.profile), list[answers.OpenTable]()
    for id, version, changed_at, found in await server.database.ask(claims.open_tables, device.profile):
        loaded = await server.tables.read(id, version)
        table = loaded.table
        if not (mine := claims.held(table, found).get(device.profile)):
            continue
        if is_left := scoring.has_left(loaded, mine[0], time.time() - changed_at):
            profile.ratings[table.game] = scoring.if_lost(table, mine[0], profile.rating(table.game))
        others = [person.name for person in table.seated() if not person.bot and person not in mine]
        is_my_turn = any(player in mine and not player.resigned for player in loaded.owing())
        tables.append(
            {"id": id, "game": table.game, "others": others, "is_my_turn": is_my_turn, "is_left": is_left}
        )
    return {
        "id": device.profile,
        "name": profile.name,
        "portrait": profile.portrait,
        "ratings": profile.ratings,
        "rungs": profile.rungs,
        "streaks": profile.streaks,
        "scores": [*reversed(profile.scores.values())],
        "mistakes": [each for each in profile.mistakes if each.due_at <= time.time()],
        "mistakes_to_come": [each.game for each in profile.mistakes if each.due_at > time.time()],
        "tables": tables,
        "devices": [
            {"id": id, "label": label, "added_at": added_at, "is_this": id == device.id}
            for id, label, added_at in await server.database.ask(profiles.devices_of, device.profile)
        ],
    }


@router.get("", response_model=schema(answers.Visit))
async def read_profile(request: Request, device: Visitor, server: Server) -> JSONText:
    response = JSONText(dumps(answers.Visit(profile=await overview(server, device) if device else None)))
    if device:
        cookie.keep(request, response, device)
    return response


@router.post("", response_model=schema(answers.Visit))
async def make_profile(
    body: Newcomer, request: Request, own: Visitor, client: Client, server: Server, key: RetryKey = None
) -> JSONText:
    """Or, with a code, join the profile that offered it."""
    label, device = cookie.label(request), own
    if body.code is not None:
        device = await server.database.transact(
            profiles.accept_link, body.code, key or link_secret(22), label, own
        )
    elif own is None:
        body.put_on(profile := Profile())
        server.limits.profiles.spend(client)
        device = await server.database.transact(profiles.create, profile, label)
    response = await read_profile(request, device, server)
    if own and own != device:
        cookie.keep(request, response, own, seconds=0)
    return response


@router.patch("", response_model=schema(answers.Ok))
async def change_profile(body: Looks, device: Owner, server: Server) -> answers.Ok:
    await server.database.transact(profiles.edit, device.profile, body.put_on, False)
    return {"ok": True}


@router.delete("", response_model=schema(answers.Ok))
async def delete_profile(request: Request, device: Visitor, server: Server) -> JSONText:
    response = JSONText(dumps(answers.Ok(ok=True)))
    if device:
        await server.database.transact(profiles.delete, device.profile)
        cookie.keep(request, response, device, seconds=0)
    return response


@router.post("/links", status_code=201, response_model=schema(answers.HandoverCode))
async def offer_link(device: Owner, server: Server) -> answers.HandoverCode:
    return {"code": await server.database.transact(profiles.offer_link, device.profile)}


@router.delete("/devices/{other}", response_model=schema(answers.Ok))
async def revoke_device(other: str, device: Owner, server: Server) -> answers.Ok:
    """A device or a link. Its seats pass to the device that asks, and then it is gone from the list."""
    if other == device.id or not other.isalnum():
        raise Denied(409, "this-device")
    await server.database.transact(profiles.shut_out, device.profile, other)
    for table_id in await server.database.ask(claims.tables_of, device.profile, other):
        await _recover(server, device, table_id)
        found = await server.database.ask(claims.at, table_id)
        ended = {claim.token for claim in found if claim.device == other}
        await server.tables.change(table_id, partial(handover.end, digests=ended))
        await server.database.transact(claims.drop, table_id, other)
    await server.database.transact(profiles.revoke, device.profile, other)
    return {"ok": True}


@router.put("/tables/{id}", response_model=schema(answers.Keys))
async def keep_seats(table_id: TableId, body: Held, device: Owner, server: Server) -> answers.Keys:
    """The profile adopts the seats of these tokens. With none, the device gets tokens for the profile's."""
    await server.tables.read(table_id)
    if not body.tokens:
        return {"tokens": await _recover(server, device, table_id)}
    await server.database.write(adoption.adopt, device, table_id, body.tokens)
    return {"tokens": body.tokens}


async def _recover(server: Server, device: Device, table_id: str) -> list[str]:
    found = await server.database.ask(claims.at, table_id)

    def admit(loaded: LoadedTable) -> list[str]:
        mine = claims.held(loaded.table, found).get(device.profile, [])
        return [
            handover.admit(loaded.table, each, loaded.table.new_token(device.secret, str(each.id)))
            for each in mine
        ]

    if tokens := (await server.tables.change(table_id, admit))[1]:
        await server.database.write(adoption.adopt, device, table_id, tokens)
    return tokens
