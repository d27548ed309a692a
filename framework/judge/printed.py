"""Read the answers in a script's output, or refuse to: they are never guessed."""

from collections.abc import Mapping

from .claims import UNLABELLED, Answers, Unclear, claim, in_order
from .labelled import labelled
from .transcript import Output
from .unlabelled import by_position, variables


def answers(output: Output, finished: bool, known: Mapping[int, str], sole: int | None = None) -> Answers:
    """`sole` is the part of a script that has only one. Of one that did not finish, only labelled answers count."""
    found = labelled(output.lines, finished, known)
    if not found and finished:
        found = variables(output.lines) or by_position(output.lines, known, one_part=sole is not None)
    found = _with_submitted(found, output.submitted, finished)
    return _for_one_part(found, output, known, sole) if sole and found else found


def _with_submitted(printed: Answers, submitted: list[tuple[int, str]], finished: bool) -> Answers:
    """What a script gives to aocd is what it means, whatever it prints."""
    clear = {part: answer for part, answer in printed.items() if part and not isinstance(answer, Unclear)}
    named: Answers = {}
    for part in {part for part, _ in submitted if part}:
        claims = {claim(answer) for each, answer in submitted if each == part}
        named[part] = claims.pop() if len(claims) == 1 else Unclear(f"it submits several answers to part {part}")
    if named:
        return clear | named
    loose = list(dict.fromkeys(claim(answer) for _, answer in submitted))
    if not finished or all(answer in clear.values() for answer in loose):
        return printed
    return clear | in_order(loose) if len(loose) <= 2 else {UNLABELLED: Unclear("it submits more than two answers")}


def _for_one_part(found: Answers, output: Output, known: Mapping[int, str], part: int) -> Answers:
    """Two bare values may be an example's and the input's, and the other part's label may be a leftover."""
    has_labels = any(line.part for line in output.lines) or any(each for each, _ in output.submitted)
    if found.keys() == {UNLABELLED}:
        return {part: found[UNLABELLED]}
    if part in found and has_labels:
        return {part: found[part]}
    if part in known and known[part] in found.values():
        return {part: known[part]}
    return {part: Unclear(f"it is the script of part {part}, and which answer is that part's is unclear")}
