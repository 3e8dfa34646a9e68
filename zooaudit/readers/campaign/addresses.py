"""Web addresses without what lets their holder in: a user and password, a token or a signature."""

import re
from urllib.parse import unquote

import polars as pl

# These run in Polars as well as in `re`. A password may hold a slash, which a port cannot be followed by.
_LOGIN = r"://(?:[^/:\[?#]*:[0-9]*[^0-9/][^@]*@(?:[^/?#]*@)?|[^/?#]*@)"
_PRIVATE_NAME = r"(?i:sig|token|key|secret|pass|pwd|auth|credential|session|expires|policy|hmac|jwt|x-amz-|x-goog-)"
_RANDOM = r"[A-Za-z0-9]{20}"
_WORTH_A_LOOK = rf"{_LOGIN}|[?#;&].*(?:{_PRIVATE_NAME}|{_RANDOM}|%40)"
_PARAMETER = re.compile(r"([?&;#])([^?&;#]*)")
_IMAGE_FILE = re.compile(r"(?i).*\.(jpe?g|png|gif|webp|tiff?|svg|avif|bmp)")


def _is_secret(parameter: str) -> bool:
    """By its name, or because its value looks drawn at random. A value may be an address in turn."""
    name, equals, value = unquote(parameter).partition("=")
    if equals and re.search(_PRIVATE_NAME, name):
        return True
    if "://" in value:
        return value != _without_secrets(value)
    return name.lower() != "id" and not _IMAGE_FILE.fullmatch(value or name) and bool(re.search(_RANDOM, value or name))


def _without_secrets(address: str) -> str:
    address = re.sub(_LOGIN, "://", address)
    rest = _PARAMETER.sub(lambda found: found[1] if _is_secret(found[2]) else found[0], address)
    return address if rest == address else re.sub(r"[?&;#]+(?=#|$)|(?<=[?&;#])[&;]+|;(?=\?)", "", rest)


def without_secrets(texts: pl.Series) -> pl.Series:
    """Whatever is no address, or has none, stays just as it is."""
    doubtful = (texts.str.contains("://", literal=True) & texts.str.contains(_WORTH_A_LOOK)).arg_true()
    return texts.clone().scatter(doubtful, pl.Series(map(_without_secrets, texts.gather(doubtful)), dtype=pl.String))
