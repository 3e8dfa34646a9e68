"""Where a page is, in each kind of site. With the site's root given, each is a template's `link`."""

import hashlib
import re
from functools import lru_cache
from urllib.parse import quote, urlencode

_PORTABLE = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)\Z)[a-z0-9][a-z0-9_-]{0,59}")


def _query(values: dict[str, object]) -> str:
    given = {key: value for key, value in values.items() if value not in (None, "") and (key, value) != ("page", 1)}
    return f"?{urlencode(given)}" if given else ""


def served(root: str, path: str, /, *names: str, **query: object) -> str:
    return root + "/".join([path, *(quote(name, safe="") for name in names if name)]) + _query(query)


@lru_cache(1024)
def slug(name: str) -> str:
    """A file name of its own on any system, also one that ignores case, and the same in every later site."""
    if _PORTABLE.fullmatch(name):
        return name
    words = "-".join(re.findall("[a-z0-9]+", name.lower()))[:48]
    return f"{words or 'x'}~{hashlib.sha256(name.encode()).hexdigest()[:12]}"


@lru_cache(4096)
def static(root: str, path: str, /, *names: str, **query: object) -> str:
    """What is left in the query is for the page's script."""
    if path == "campaign":
        path = f"campaign/{slug(names[0])}/{''.join(names[1:]) or 'index'}"
    elif path in ("", "lookup", "record"):
        path = "/".join([path or "index", *names])
    else:
        return served(root, path, *names, **query)
    folder, slash, file = path.rpartition("/")
    stem, _, suffix = file.partition(".")
    if suffix and (run := query.pop("run", None)):
        stem += f"-{slug(str(run))}"
    if stem != "subjects" and (page := query.pop("page", 1)) != 1:
        stem += f"-{page}"
    return f"{root}{folder}{slash}{stem}.{suffix or 'html'}{_query(query)}"
