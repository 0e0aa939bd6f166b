"""Encrypting a message for one browser, and signing it as this server.

`http_ece` and `py_vapid` do the work, as they do inside pywebpush. That library would also do the sending,
but it looks the host up by itself, after any check of ours.
"""

import time

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02
from py_vapid.utils import b64urldecode, b64urlencode

from bluffhouse.server.storage.subscriptions import Subscription
from bluffhouse.server.tables.denied import Denied

AUTH_SECRET_BYTES = 16
SIGNATURE_SECONDS = 12 * 3600  # Services allow a day, and the rest is room for a clock that is wrong.


def public_key(private_key: str) -> str:
    """Give the server's public key in the form that a browser subscribes with."""
    key = Vapid02.from_raw(private_key.encode()).public_key
    return str(b64urlencode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def check_keys(subscription: Subscription) -> None:
    """Refuse a subscription for whose keys nothing could be encrypted."""
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), b64urldecode(subscription.p256dh.encode())
        )
        is_valid = len(b64urldecode(subscription.auth.encode())) == AUTH_SECRET_BYTES
    except ValueError:
        is_valid = False
    if not is_valid:
        raise Denied(422, "push-keys")


def encrypt(content: bytes, subscription: Subscription) -> bytes:
    """Encrypt a message so that only the subscribed browser can read it, and not its push service."""
    encrypted: bytes = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(ec.SECP256R1()),  # Each message has a key of its own.
        dh=b64urldecode(subscription.p256dh.encode()),
        auth_secret=b64urldecode(subscription.auth.encode()),
        version="aes128gcm",
    )
    return encrypted


def authorization(private_key: str, service: str, contact: str) -> str:
    """Make the `Authorization` header for the push service at an origin. `contact` says who is sending."""
    signer = Vapid02.from_raw(private_key.encode())
    signer.conf["no-strict"] = True  # Its own check refuses a contact that has a port or a path.
    claims = {"aud": service, "sub": contact, "exp": int(time.time()) + SIGNATURE_SECONDS}
    return str(signer.sign(claims)["Authorization"])
