"""A person's own profile: its name, its devices and its seats. No route takes the id of a profile."""

from fastapi import APIRouter, Request

from bluffhouse.server.actions import answers, profile_seats, profiles
from bluffhouse.server.http import cookie
from bluffhouse.server.http.bodies import HeldTokens, Looks, Newcomer
from bluffhouse.server.http.cookie import MaybeDevice, OwnDevice
from bluffhouse.server.http.parameters import PAGE_ONLY, Anyone, RetryKey, Server, TableId
from bluffhouse.server.http.responses import OK, JSONAnswer
from bluffhouse.server.http.schemas import schema

router = APIRouter(prefix="/api/profile", tags=[PAGE_ONLY])


@router.get("", response_model=schema(answers.Visit))
async def read_profile(request: Request, device: MaybeDevice, server: Server) -> JSONAnswer:
    """Get this browser's profile, if it has one, and renew its cookie."""
    if device is None:
        return JSONAnswer(answers.Visit(profile=None))
    response = JSONAnswer(answers.Visit(profile=await profiles.read_overview(server, device)))
    cookie.keep(request, response, device)
    return response


@router.post("", response_model=schema(answers.Visit))
async def make_profile(
    body: Newcomer, request: Request, own: MaybeDevice, caller: Anyone, server: Server, key: RetryKey = None
) -> JSONAnswer:
    """Give this browser a profile: a new one, or with a link's code the one that offered it."""
    label = cookie.device_label(request)
    if body.code is not None:
        device = await profiles.accept_link(server, body.code, label, own, key)
    else:
        device = own or await profiles.create_profile(server, caller, label, body.name, body.portrait)
    response = await read_profile(request, device, server)
    if own and own != device:
        cookie.drop(request, response, own)
    return response


@router.patch("", response_model=schema(answers.Ok))
async def change_profile(body: Looks, device: OwnDevice, server: Server) -> JSONAnswer:
    """Change the profile's name or portrait."""
    await profiles.change_looks(server, device, body.name, body.portrait)
    return JSONAnswer(OK)


@router.delete("", response_model=schema(answers.Ok))
async def delete_profile(request: Request, device: MaybeDevice, server: Server) -> JSONAnswer:
    """Delete the profile and its cookie. A repeat is no fault."""
    response = JSONAnswer(OK)
    if device:
        await profiles.delete_profile(server, device)
        cookie.drop(request, response, device)
    return response


@router.post("/links", status_code=201, response_model=schema(answers.HandoverCode))
async def offer_link(device: OwnDevice, server: Server) -> JSONAnswer:
    """Get the code of a private link that brings the profile to another device."""
    return JSONAnswer(await profiles.offer_link(server, device), 201)


@router.delete("/devices/{other}", response_model=schema(answers.Ok))
async def revoke_device(other: str, device: OwnDevice, server: Server) -> JSONAnswer:
    """Take the profile and its seats away from another device, or end a link."""
    await profiles.revoke_device(server, device, other)
    return JSONAnswer(OK)


@router.put("/tables/{id}", response_model=schema(answers.Keys))
async def keep_seats(table_id: TableId, body: HeldTokens, device: OwnDevice, server: Server) -> JSONAnswer:
    """Let the profile adopt the seats of these tokens. With none, get tokens for the profile's seats."""
    return JSONAnswer(await profile_seats.keep_seats(server, device, table_id, body.tokens))
