"""What crosses the network: JSON, sealed with ChaCha20-Poly1305 (RFC 8439).

`page/sealing.js` is the other end. A message is its nonce and then its ciphertext, in base64.
"""

import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any, Literal, TypeAlias

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

# Each is sealed in, so that no message can be passed off as another kind.
Purpose: TypeAlias = Literal["join", "welcome", "listen", "tap", "view"]

_NONCE = 12


def as_text(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def as_bytes(text: str) -> bytes:
    return urlsafe_b64decode(f"{text}==")


def sealed(key: bytes, purpose: Purpose, text: str) -> str:
    nonce = secrets.token_bytes(_NONCE)
    return as_text(nonce + ChaCha20Poly1305(key).encrypt(nonce, text.encode(), purpose.encode()))


def opened(key: bytes | None, purpose: Purpose, message: str) -> dict[str, Any] | None:
    """None unless it is a JSON object that was sealed with this key."""
    try:
        data = as_bytes(message)
        plain = ChaCha20Poly1305(key or b"").decrypt(data[:_NONCE], data[_NONCE:], purpose.encode())
        content = json.loads(plain)
    except (InvalidTag, ValueError, RecursionError):
        return None
    return content if isinstance(content, dict) else None


def padded(text: str, step: int) -> str:
    """JSON with spaces after it, since its length would tell a 10 from a 7."""
    return text + " " * (-len(text) % step)


def agreed_key(own: X25519PrivateKey, their_public: bytes) -> bytes:
    """By X25519 (RFC 7748), so that having seen the link is no help in listening.

    The shared secret keys ChaCha20, and the key is the start of its stream.
    """
    shared = own.exchange(X25519PublicKey.from_public_bytes(their_public))
    return Cipher(algorithms.ChaCha20(shared, bytes(16)), None).encryptor().update(bytes(32))
