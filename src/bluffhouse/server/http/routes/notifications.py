"""A browser's subscription to notifications."""

from fastapi import APIRouter

from bluffhouse.server.actions import answers, notifications
from bluffhouse.server.http.bodies import NewSubscription
from bluffhouse.server.http.cookie import OwnDevice
from bluffhouse.server.http.parameters import PAGE_ONLY, Anyone, Server
from bluffhouse.server.http.responses import OK, JSONAnswer
from bluffhouse.server.http.schemas import schema

router = APIRouter(prefix="/api/push", tags=[PAGE_ONLY])


@router.get("/key", response_model=schema(answers.PushKey))
async def read_push_key(server: Server) -> JSONAnswer:
    """Get the public key with which a browser subscribes at its push service."""
    return JSONAnswer(await notifications.read_push_key(server))


@router.put("/subscription", response_model=schema(answers.Ok))
async def subscribe(body: NewSubscription, device: OwnDevice, server: Server) -> JSONAnswer:
    """Say where this browser's notifications go, and in which language."""
    await notifications.subscribe(server, device, **dict(body))
    return JSONAnswer(OK)


@router.delete("/subscription", response_model=schema(answers.Ok))
async def unsubscribe(device: OwnDevice, server: Server) -> JSONAnswer:
    """Stop this browser's notifications."""
    await notifications.unsubscribe(server, device)
    return JSONAnswer(OK)


@router.post("/trials", response_model=schema(answers.PushTrial))
async def send_trial(device: OwnDevice, caller: Anyone, server: Server) -> JSONAnswer:
    """Send this browser a notification now, to see whether it arrives."""
    return JSONAnswer(await notifications.send_trial(server, caller, device))
