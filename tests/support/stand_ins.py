"""Local servers that stand in for Discord and for a browser's push service."""

import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"


@contextmanager
def stand_in(usual=(200, {}, {})):
    """It keeps the `requests` that it gets, and gives its `answers` in turn, and then `usual`."""
    released = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            server.requests.append((self.path, self.headers, body))
            if (answer := server.answers.pop(0) if server.answers else usual) == HANG:
                released.wait()
                return
            status, said, headers = answer
            self.send_response(status)
            for name, value in (headers | {"Location": "/elsewhere"}).items():
                self.send_header(name, value)
            self.end_headers()
            with suppress(BrokenPipeError):
                self.wfile.write((said if isinstance(said, str) else json.dumps(said)).encode())

        do_GET = do_POST

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answers = [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            released.set()
            server.shutdown()


def _point(key):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), key)


class Subscriber:
    """A browser's end of a push. It follows the RFCs by itself, and not the site's library."""

    def __init__(self, service, path="/to/1"):
        self.origin, self.key = service.url, ec.generate_private_key(ec.SECP256R1())
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.secret = os.urandom(16)
        keys = {"p256dh": self.point, "auth": self.secret}
        self.keys = {n: urlsafe_b64encode(each).rstrip(b"=").decode() for n, each in keys.items()}
        self.subscription = {"endpoint": service.url + path, **self.keys}

    def read(self, request, site_key):
        _, headers, body = request
        token, key = (part.partition("=")[2] for part in headers["Authorization"].split(", "))
        assert (headers["Authorization"][:8], key) == ("vapid t=", site_key)
        signer = _point(urlsafe_b64decode(f"{key}=="))
        claims = jwt.decode(token, signer, ["ES256"], audience=self.origin)
        assert claims["sub"].startswith(("mailto:", "https:"))
        assert (headers["Content-Encoding"], headers["TTL"].isdecimal()) == ("aes128gcm", True)
        assert len(body) <= 4096
        salt, theirs, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), _point(theirs))
        seed = HKDF(SHA256(), 32, self.secret, b"WebPush: info\0" + self.point + theirs).derive(
            shared
        )
        key, nonce = (
            HKDF(SHA256(), size, salt, b"Content-Encoding: %s\0" % use).derive(seed)
            for size, use in ((16, b"aes128gcm"), (12, b"nonce"))
        )
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded[-1] == 2
        return json.loads(padded[:-1])
