"""JSON from outside, of which nothing is known until it is looked at."""

from zooaudit.spelling.exact_json import Json as Json

type JsonObject = dict[str, Json]


def dig(value: Json, *path: str | int) -> Json:
    """`value[a][b]...`, or None wherever the way ends."""
    for key in path:
        if isinstance(key, int):
            value = value[key] if isinstance(value, list) and -len(value) <= key < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def objects(value: object) -> list[JsonObject]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
