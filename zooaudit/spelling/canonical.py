"""How things get their names: BLAKE3 over canonical bytes."""

import msgspec
from blake3 import blake3

_encoder = msgspec.json.Encoder(order="sorted")


def encode(value: object) -> bytes:
    """Canonical JSON. With ASCII keys, safe integers and no floats, this is RFC 8785."""
    return _encoder.encode(value)


def digest(data: bytes) -> str:
    """What `b3sum` prints for these bytes."""
    return blake3(data).hexdigest()


def identify(value: object) -> str:
    return digest(encode(value))


EMPTY_FILE = digest(b"")
