"""A push service on loopback, together with the browsers that subscribe at it.

It checks each signature and decrypts each message by the RFCs' own steps, without the server's libraries.
"""

import json
import secrets
import socket
import ssl
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from bluffhouse.server.push.addresses import Reach

STAND_IN_ADDRESS = "127.0.0.1"


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def key_from(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def derived(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def certificate_for(name, path):
    """Write a self-signed certificate, with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    valid = {"not_valid_before": now - timedelta(days=1), "not_valid_after": now + timedelta(days=1)}
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number(), **valid)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    path.write_bytes(
        certificate.public_bytes(pem) + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )
    return str(path)


class Inbox:
    """One browser's subscription, and what has been posted for it."""

    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.subscription = {"endpoint": endpoint, "p256dh": encoded(self.point), "auth": encoded(self.auth)}
        self.posts = []  # The headers and the body of each.
        self.answers = []  # The status and headers of the next answers. After those it is 201.
        self.may_answer = threading.Event()
        self.may_answer.set()

    @property
    def messages(self):
        return [json.loads(self.decrypt(body)) for _, body in self.posts]

    @property
    def titles(self):
        return [message["title"] for message in self.messages]

    def decrypt(self, body):
        """RFC 8291, section 3.4, for a message of one record."""
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), key_from(sender))
        secret = derived(shared, self.auth, b"WebPush: info\0" + self.point + sender, 32)
        key = derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derived(secret, salt, b"Content-Encoding: nonce\0", 12)
        content, delimiter, _ = AESGCM(key).decrypt(nonce, record, None).rpartition(b"\2")
        assert delimiter
        return content


def signed_claims(authorization):
    """RFC 8292: give the key that has signed a request and what it claims, if the signature holds."""
    scheme, _, rest = authorization.partition(" ")
    parts = dict(part.strip().split("=", 1) for part in rest.split(","))
    signed, _, signature = parts["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    key_from(decoded(parts["k"])).verify(
        encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256())
    )
    claims = json.loads(decoded(signed.partition(".")[2]))
    assert (scheme, 0 < claims["exp"] - time.time() <= 24 * 3600) == ("vapid", True)
    return parts["k"], claims


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        inbox = self.server.inboxes[self.path]
        inbox.posts.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        inbox.may_answer.wait(120)
        status, headers = inbox.answers.pop(0) if inbox.answers else (201, {})
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, folder, certified_name="localhost"):
        super().__init__((STAND_IN_ADDRESS, 0), Handler)
        self._held = ExitStack()
        with suppress(OSError):  # `localhost` may also be ::1. This port there is ours too, and refuses.
            self._held.enter_context(socket.socket(socket.AF_INET6)).bind(("::1", self.server_port))
        self.certificate = certificate_for(certified_name, folder / f"{certified_name}.pem")
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(self.certificate)
        self.origin = f"https://localhost:{self.server_port}"
        self.inboxes, self.connections, self._numbers = {}, 0, count()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        for inbox in self.inboxes.values():
            inbox.may_answer.set()
        self.shutdown()
        self.server_close()
        self._held.close()

    def get_request(self):
        connection, address = super().get_request()
        self.connections += 1
        return self.tls.wrap_socket(connection, server_side=True), address

    def handle_error(self, *_):
        """A sender that has given up is no fault."""

    def inbox(self):
        path = f"/push/{next(self._numbers)}"
        self.inboxes[path] = Inbox(self.origin + path)
        return self.inboxes[path]

    def admit(self, live):
        """Let a server call this service, which takes reaching into its parts."""
        reach = Reach(lambda address: address.is_loopback, self.server_port, self.certificate)
        live.services.notifier.delivery.reach = reach
        return live
