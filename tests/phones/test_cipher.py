"""The page's own ChaCha20-Poly1305 and X25519, against the RFCs' vectors and a library."""

import random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.poly1305 import Poly1305

SUNSCREEN = (
    b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
    b"sunscreen would be it."
)


@pytest.fixture
def cipher(host, browser):
    page = browser.new_page()
    page.goto(f"http://127.0.0.1:{host('Ann', 'Bo').port}/")

    def call(name, *arguments):
        result = page.evaluate(
            """async ([name, given]) => {
                const cipher = await import("/cipher.js");
                const bytes = given.map((each) => (each.map ? Uint8Array.from(each) : each));
                const result = cipher[name](...bytes);
                return result && [...result];
            }""",
            [name, [list(each) if isinstance(each, bytes) else each for each in arguments]],
        )
        return result if result is None else bytes(result)

    yield call
    page.close()


def test_the_vectors_of_rfc_8439_and_rfc_7748(cipher):
    hexed = bytes.fromhex
    stream = cipher("chacha20", bytes(range(32)), 1, hexed("000000090000004a00000000"), bytes(64))
    assert stream[:16].hex() == "10f1e7e4d13b5915500fdd1fa32071c4"  # 2.3.2
    key = hexed("85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b")
    tag = cipher("poly1305", key, b"Cryptographic Forum Research Group")
    assert tag.hex() == "a8061dc1305136c6c22b8baf0c0127a9"  # 2.5.2
    nonce, about = hexed("070000004041424344454647"), hexed("50515253c0c1c2c3c4c5c6c7")
    sealed = cipher("encrypt", bytes(range(0x80, 0xA0)), nonce, about, SUNSCREEN)
    assert sealed[:16].hex() == "d31a8d34648e60db7b86afbc53ef7ec2"  # 2.8.2
    assert sealed[-16:].hex() == "1ae10b594f09e26a7e902ecbd0600691"
    secret = hexed("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")  # 6.1
    theirs = hexed("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")
    public, shared = cipher("x25519", secret), cipher("x25519", secret, theirs)
    assert public.hex() == "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
    assert shared.hex() == "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"


def test_it_agrees_with_the_library_and_refuses_any_change(cipher):
    chance = random.Random(1)
    for size in (0, 1, 15, 16, 17, 63, 64, 65, 1000):
        key, nonce, about, plain = map(chance.randbytes, (32, 12, size % 20, size))
        sealed = ChaCha20Poly1305(key).encrypt(nonce, plain, about)
        assert cipher("encrypt", key, nonce, about, plain) == sealed
        assert cipher("decrypt", key, nonce, about, sealed) == plain
        changed = bytearray(sealed)
        changed[chance.randrange(len(sealed))] ^= 1
        assert cipher("decrypt", key, nonce, about, bytes(changed)) is None
        assert cipher("decrypt", key, nonce, about + b"x", sealed) is None
        ones = b"\xff" * size
        assert cipher("poly1305", b"\xff" * 32, ones) == Poly1305.generate_tag(b"\xff" * 32, ones)
        own, other = (X25519PrivateKey.from_private_bytes(chance.randbytes(32)) for _ in "ab")
        keys = own.private_bytes_raw(), other.public_key().public_bytes_raw()
        assert cipher("x25519", *keys) == own.exchange(other.public_key())
