"""Boxes: upright rectangles as [x, y, width, height], to a thousandth of a pixel, in sorted order."""

from zooaudit.answers.kinds.marks import MAX_COORDINATE, Marks


class Boxes(Marks):
    field = None
    sizes = ("width", "height")
    shown_as = "rectangle"
    nouns = ("box", "boxes")
    valid = "a list of [x, y, width, height] within 1,000,000 pixels, with no negative size"
    expected = (
        f"a JSON list of boxes within {MAX_COORDINATE:,} pixels, each [x, y, width, height] with no negative size. "
        "Write it like [[10, 20.5, 30, 40]], or [] for none"
    )
