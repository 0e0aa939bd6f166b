"""A person's own profile: its name, its devices and its tables. No route takes the id of a profile."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request

from bluffhouse.server.actions import answers, devices, my_tables, profiles
from bluffhouse.server.http import cookie
from bluffhouse.server.http.bodies import Code, Listing, Looks, SignIn, TokenRequest
from bluffhouse.server.http.cookie import MaybeDevice, OwnDevice
from bluffhouse.server.http.parameters import PAGE_ONLY, Anyone, RetryKey, Server
from bluffhouse.server.http.responses import OK, JSONAnswer
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.profiles.codes import Kind

router = APIRouter(prefix="/api", tags=[PAGE_ONLY])
TableId = Annotated[str, Path(alias="id", pattern=r"^[\w-]{1,32}$")]


@router.get("/profile", response_model=schema(answers.Visit))
async def read_profile(request: Request, device: MaybeDevice, server: Server) -> JSONAnswer:
    """Get this browser's profile, and renew its cookie. If it has lost one, get the reason."""
    if device:
        response = JSONAnswer(answers.Visit(profile=await profiles.visit(server, device), lost_because=None))
        cookie.keep(request, response, device)
        return response
    former = await profiles.find_former_devices(server, list(cookie.secrets_of(request)))
    response = JSONAnswer(answers.Visit(profile=None, lost_because=former[-1].reason if former else None))
    for each in former:
        cookie.drop(request, response, each.secret)
    return response


@router.post("/profile", response_model=schema(answers.Visit))
async def make_profile(
    body: Looks, request: Request, own: MaybeDevice, caller: Anyone, server: Server
) -> JSONAnswer:
    """Give this browser a new profile, unless it has one."""
    device = own or await profiles.create_profile(server, caller, cookie.device_label(request), **dict(body))
    return await read_profile(request, device, server)


@router.patch("/profile", response_model=schema(answers.Ok))
async def change_profile(body: Looks, device: OwnDevice, server: Server) -> JSONAnswer:
    """Change the profile's name or portrait."""
    await profiles.change_looks(server, device, body.name, body.portrait)
    return JSONAnswer(OK)


@router.delete("/profile", response_model=schema(answers.Ok))
async def delete_profile(device: MaybeDevice, server: Server) -> JSONAnswer:
    """Delete the profile. Each of its devices, this one too, is told so at its next visit."""
    if device:
        await profiles.delete_profile(server, device)
    return JSONAnswer(OK)


@router.post("/profile/codes/{kind}", status_code=201, response_model=schema(answers.HandoverCode))
async def make_code(kind: Kind, device: OwnDevice, server: Server) -> JSONAnswer:
    """Get a new code that brings the profile to another device."""
    return JSONAnswer(await devices.make_code(server, device, kind), 201)


@router.delete("/profile/codes/{kind}", response_model=schema(answers.Ok))
async def end_code(kind: Kind, device: OwnDevice, server: Server) -> JSONAnswer:
    """Let the profile's code of this kind work no more."""
    await devices.end_code(server, device, kind)
    return JSONAnswer(OK)


@router.post("/sign-in/check", response_model=schema(answers.SignInOffer))
async def check_code(body: Code, own: MaybeDevice, caller: Anyone, server: Server) -> JSONAnswer:
    """Get whose code this is, and whose device it would take over. Nothing changes."""
    return JSONAnswer(await devices.check_code(server, caller, body.code, own))


@router.post("/sign-in", response_model=schema(answers.Visit))
async def sign_in(
    body: SignIn, request: Request, own: MaybeDevice, caller: Anyone, server: Server, key: RetryKey = None
) -> JSONAnswer:
    """Give this browser the profile whose code this is."""
    device = await devices.sign_in(
        server, caller, body.code, cookie.device_label(request), own, body.joins, key
    )
    response = await read_profile(request, device, server)
    if own and own != device:
        cookie.drop(request, response, own.secret)
    return response


@router.delete("/profile/devices/{other}", response_model=schema(answers.Ok))
async def revoke_device(other: str, device: OwnDevice, server: Server) -> JSONAnswer:
    """Take the profile and its seats away from one of its devices."""
    await devices.revoke_device(server, device, other)
    return JSONAnswer(OK)


@router.get("/profile/tables", response_model=schema(answers.TableList))
async def list_tables(
    device: OwnDevice, server: Server, finished: Annotated[int, Query(ge=0, le=400)] = 0
) -> JSONAnswer:
    """Get the profile's open tables, and so many of its finished ones."""
    return JSONAnswer(await my_tables.list_tables(server, device, finished))


@router.patch("/profile/tables/{id}", response_model=schema(answers.Ok))
async def hide_table(table_id: TableId, body: Listing, device: OwnDevice, server: Server) -> JSONAnswer:
    """Take a table off the profile's list, or put it back."""
    await my_tables.hide_table(server, device, table_id, body.is_hidden)
    return JSONAnswer(OK)


@router.post("/profile/tables/{id}/tokens", response_model=schema(answers.Keys))
async def get_tokens(table_id: TableId, body: TokenRequest, device: OwnDevice, server: Server) -> JSONAnswer:
    """Get tokens for the seats that this device may use at a table."""
    return JSONAnswer(await my_tables.get_tokens(server, device, table_id, **dict(body)))
