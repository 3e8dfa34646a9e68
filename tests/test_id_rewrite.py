import polars as pl
import pytest

from zooaudit.readers.io.id_rewrite import IdRewrite


def rewritten(pattern, replacement, *ids):
    return IdRewrite.of(pattern, replacement)(pl.Series(ids)).to_list()


@pytest.mark.parametrize(
    ("pattern", "replacement", "expected"),
    [
        ("req-(.+)", r"\1.png", ["7.png", "7.png", "my-req-8"]),
        (r"req-(?P<n>\d)", r"\g<n>0_\g<1>", ["70_7", "70_7", "my-req-8"]),
        ("req|req-7", r"$1\\\0", [r"$1\req-7", r"$1\req-7", "my-req-8"]),
        ("req", "x", ["req-7", "req-7", "my-req-8"]),
    ],
)
def test_only_a_whole_id_is_rewritten(pattern, replacement, expected):
    assert rewritten(pattern, replacement, "req-7", "req-7", "my-req-8") == expected


@pytest.mark.parametrize(
    ("pattern", "replacement", "words"),
    [
        ("(?=a)a", "b", "linear time"),
        ("a)|(b", "b", "no regular expression"),
        ("(a)", r"\2", "no group"),
        ("(a)", "\1", "cannot be printed"),
        ("a-(.)", r"\1", "'1' of both '1' and 'a-1'"),
        ("a-1", "", "leaves nothing"),
    ],
)
def test_a_faulty_rewrite_is_refused(pattern, replacement, words):
    with pytest.raises(ValueError, match=words):
        rewritten(pattern, replacement, "a-1", "1")


def test_no_pattern_takes_long():
    assert rewritten("(a+)+b", "x", "a" * 10_000) == ["a" * 10_000]
