import enum
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from framework.worker.values import short


@dataclass(slots=True)
class Robot:
    x: int
    name: str


class Hostile(list):
    def fail(self, *args):
        pytest.fail("the value's own code ran")  # which is no Exception, so `short` cannot hide it

    __repr__ = __str__ = __len__ = __iter__ = __getitem__ = __bool__ = __eq__ = fail


class Opaque:
    __repr__ = __getattr__ = Hostile.fail
    size = property(Hostile.fail)


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: [-77, 5.5, None, True, "a\n"], "[-77, 5.5, None, True, 'a\\n']"),
        (lambda: ((1,), set(), {2}, frozenset({3})), "((1,), set(), {2}, frozenset({3}))"),
        (lambda: list(range(10**6)), "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, ... 1,000,000 items]"),
        (lambda: ".#" * 5000, f"'{'.#' * 20}'... (10,000 long)"),
        (lambda: "e1f0" * 32, "'e1f0e1f0e1f0e1f0'... (128 long)"),
        (lambda: 10**10_000, "<an int of about 10,000 digits>"),
        (lambda: defaultdict(list, {(1, 2): [3]}), "defaultdict({(1, 2): [3]})"),
        (lambda: [Counter("aa"), deque([1j])], "[Counter({'a': 2}), deque([1j])]"),
        (lambda: namedtuple("Point", "x y")(1, 2), "Point(x=1, y=2)"),
        (lambda: Robot(3, "r2"), "Robot(name='r2', x=3)"),
        (lambda: enum.IntEnum("Turn", "LEFT").LEFT, "Turn.LEFT"),
        (lambda: [Fraction(1, 3), Decimal("0.5")], "[Fraction(1, 3), Decimal('0.5')]"),
        (lambda: numpy.arange(4).reshape(2, 2), "array([0, 1, 2, 3], shape=(2, 2))"),
        (lambda: [{1: 2}.values(), (n for n in "")], "[dict_values([2]), <generator>]"),
        (lambda: [sympy.Integer(7), sympy.Rational(1, 2), sympy.Symbol("x") + 1], "[7, 1/2, <Add>]"),
        (lambda: Hostile([1, Opaque()]), "Hostile([1, <Opaque>])"),
    ],
)
def test_a_value_is_shown_in_short(make, text):
    assert short(make()) == text


def test_a_value_that_holds_itself_ends():
    loop = []
    loop += [loop] * 1000
    assert short(loop).startswith("[[[") and len(short(loop)) < 120


LEAVES = st.none() | st.integers(-999, 999) | st.text("ab #\n", max_size=60)


@given(st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(LEAVES, inner), max_leaves=40))
def test_any_data_takes_one_short_line_and_is_its_repr_unless_cut(value):
    text = short(value)
    assert "\n" not in text and len(text) < 250
    assert "..." in text or text == repr(value)
