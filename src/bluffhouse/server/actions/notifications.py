"""Turning a device's notifications on and off, and trying them out."""

from bluffhouse.locales import nearest_language
from bluffhouse.server.actions import answers
from bluffhouse.server.actions.services import Caller, Services
from bluffhouse.server.push import addresses, encryption, wording
from bluffhouse.server.storage import subscriptions
from bluffhouse.server.storage.devices import Device
from bluffhouse.server.storage.subscriptions import Subscription
from bluffhouse.server.tables.denied import Denied


async def read_push_key(server: Services) -> answers.PushKey:
    """Give the server's public key, which a browser needs in order to subscribe."""
    return {"key": encryption.public_key(await server.database.read(subscriptions.private_key))}


async def subscribe(
    server: Services, device: Device, endpoint: str, p256dh: str, auth: str, language: str
) -> None:
    """Send a device's notifications to this address from now on, in the nearest of our languages."""
    subscription = Subscription(endpoint, p256dh, auth, nearest_language(language) or "en")
    addresses.parse(endpoint, server.notifier.delivery.reach)
    encryption.check_keys(subscription)
    await server.database.write(subscriptions.save, device.id, subscription)


async def unsubscribe(server: Services, device: Device) -> None:
    """Stop a device's notifications."""
    await server.database.write(subscriptions.delete_of_device, device.id)


async def send_trial(server: Services, caller: Caller, device: Device) -> answers.PushTrial:
    """Send a device a notification now, and say whether its push service took it.

    Only the host's log has the cause of a failure, which could tell a stranger about the host's network.
    """
    server.limits.trial_notifications.spend(caller.client)
    subscription = await server.database.read(subscriptions.of_device, device.id)
    if subscription is None:
        raise Denied(409, "not-subscribed")
    outcome = await server.notifier.send_once(subscription, wording.of_trial(subscription.language))
    return {"is_sent": outcome == "sent"}
