"""The zooaudit that is running, as a wheel. The one that pip installs from it gives the same bytes again."""

import base64
import hashlib
import io
import zipfile
from functools import cache
from importlib.metadata import distribution, version

from zooaudit.support import bundled

# By folder and suffix, because a checkout also holds its owner's files. The samples stay out: real campaigns, with
# volunteers' names, are kept in the same folder, and may have taken a sample's place.
_SOURCES = {
    "zooaudit": (bundled.PACKAGE, (".py", ".sql", ".typed")),
    "zooaudit/_bundled/templates": (bundled.TEMPLATES, (".md", ".html", ".svg", ".css", ".js", ".txt", ".j2")),
    "zooaudit/_bundled/archive/datasette": (bundled.DATASETTE, (".py", ".json")),
}
_WHEEL = "Wheel-Version: 1.0\nGenerator: zooaudit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_name() -> str:
    return f"zooaudit-{version('zooaudit')}-py3-none-any.whl"


def _sources() -> dict[str, str]:
    """As text, for the same line ends on every system."""
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_text("utf-8")
        for prefix, (folder, suffixes) in _SOURCES.items()
        for path in folder.rglob("*")
        if path.suffix in suffixes and path.is_file()
        if not any(part.startswith((".", "_bundled")) for part in path.relative_to(folder).parts)
    }


def _about() -> dict[str, str]:
    """Only what pip needs, since the rest varies with the tool that built this installation."""
    installed = distribution("zooaudit")
    fields = [
        f"{field}: {value}\n"
        for field in ("Name", "Version", "Summary", "License-Expression", "Requires-Python", "Requires-Dist")
        for value in installed.metadata.get_all(field, [])
        if "extra ==" not in value
    ]
    scripts = [f"{script.name} = {script.value}\n" for script in installed.entry_points]
    return {
        "METADATA": "".join(["Metadata-Version: 2.4\n", *fields]),
        "WHEEL": _WHEEL,
        "entry_points.txt": "".join(["[console_scripts]\n", *scripts]),
        "licenses/LICENSE": installed.read_text("licenses/LICENSE") or "",
    }


def _listed(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


@cache
def wheel() -> bytes:
    """Not compressed, because two versions of zlib can give different bytes."""
    about = f"zooaudit-{version('zooaudit')}.dist-info"
    texts = [*sorted(_sources().items()), *((f"{about}/{name}", text) for name, text in _about().items())]
    members = {name: text.encode() for name, text in texts}
    members[f"{about}/RECORD"] = "".join(
        [*map(_listed, members, members.values(), strict=True), f"{about}/RECORD,,\n"]
    ).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)  # dated 1980
            member.create_system, member.external_attr = 3, 0o100644 << 16  # a Unix file, on any system
            archive.writestr(member, content)
    return packed.getvalue()
