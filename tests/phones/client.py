"""A phone without a browser."""

import json
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from cheat_ref.phones.sealing import agreed_key, as_bytes, as_text, opened, sealed


def request(port, method, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request(method, path, body, {"Connection": "close", **headers})
    return connection.getresponse()


class Phone:
    def __init__(self, link):
        parts = urlsplit(link)
        self.port, self.id = parts.port, parts.path.removeprefix("/s/")
        self.link_key, self.secret = as_bytes(parts.fragment), X25519PrivateKey.generate()
        self.numbers = count(1)

    def post(self, route, body):
        return request(self.port, "POST", f"/{route}/{self.id}", body)

    def ask_to_join(self, **said):
        return self.post("join", sealed(self.link_key, "join", json.dumps(said)))

    def join(self):
        response = self.ask_to_join(public=as_text(self.secret.public_key().public_bytes_raw()))
        welcome = opened(self.link_key, "welcome", response.read().decode())
        self.key = agreed_key(self.secret, as_bytes(welcome["public"]))
        return self

    def sealed(self, purpose, **said):
        return sealed(self.key, purpose, json.dumps({"number": next(self.numbers), **said}))

    def _view(self, message):
        view = opened(self.key, "view", message.decode().strip())
        return {**(view["table"] or {}), **view["own"]}

    def updates(self):
        """It ends with None if the phone is unseated."""
        path = f"/events/{self.id}/{self.sealed('listen')}"
        with closing(request(self.port, "GET", path)) as stream:
            for line in stream:
                if line.startswith(b"event: unseated"):
                    yield None
                elif line.startswith(b"data: "):
                    yield self._view(line[6:])

    def look(self):
        return next(self.updates())

    def tap(self, kind, moment=None, **fields):
        message = self.sealed("tap", kind=kind, moment=moment or self.look()["moment"], **fields)
        return self._view(self.post("play", message).read())["answer"]

    def type(self, line):
        return self.tap("typed_line", line=line)
