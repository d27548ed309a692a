"""Run the solvers that are not days: scripts, notebooks, calls, commands, and functions of plugins or for aocd."""

from __future__ import annotations

import atexit
import os
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from time import perf_counter_ns

from ....worker import current, imports
from ....worker.answers import DayError, answer_text
from ....worker.day import require_all_taken
from ....worker.files import flush
from ....worker.patching import after_import
from ....worker.places import contents
from . import MissedInput, ReadInput, ScriptEnded, private_input
from .input_file import Provenance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from types import CodeType, ModuleType
    from typing import Any

    from ....worker.messages import Job, Location
    from ....worker.reporter import Reporter
    from . import CallAocdSolver, CallFunction, EvaluateCalls, RunCommand, RunScript

READS_ARGUMENTS = (b"argv", b"argparse", b"click", b"typer", b"docopt", b"fire.Fire")
DISTINCTIVE = 5  # characters; a shorter input may stand in the code by chance
INPUT_FIELD = "{input}"


def run_script(script: RunScript, reporter: Reporter) -> None:
    """Run a file as `python script.py` would, or a notebook's cells as Jupyter would."""
    job, path = reporter.job, reporter.job.location.path
    sys.argv = [os.path.basename(path)]
    if script.by_argument:
        sys.argv.append(private_input.input_file())
    main = vars(sys.modules["__main__"])
    main.update(__file__=path, __loader__=SourceFileLoader("__main__", path), __cached__=None)
    faults: list[str] = []
    codes: list[CodeType] = []

    def note_failure(error: BaseException) -> None:
        if not (isinstance(error, SystemExit) and error.code in (None, 0)):
            faults.append(reporter.explain(error))

    def note_code(code: CodeType) -> None:
        codes.append(code)
        if not provenance.has_read_input() and _has_input_written_in(codes, job):
            provenance.input_was_read()

    imports.note_source(path)
    notebook = None
    if script.cells is not None:
        from .notebooks import Notebook

        notebook = Notebook(script.cells, note_code)  # first, since the files that IPython opens are not the solver's
    provenance = Provenance(script.by_argument)
    _report_failed_threads(note_failure)
    start = perf_counter_ns()
    try:
        if notebook:
            reporter.title(notebook.docstring())
            reporter.supervise(notebook.run)
        else:
            code = _compile_file(job.location, main)
            if code.co_names[:1] == ("__doc__",):
                reporter.title(code.co_consts[0])
            note_code(code)
            start = perf_counter_ns()
            reporter.supervise(exec, code, main)
    except BaseException as error:
        note_failure(error)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    ns = perf_counter_ns() - start
    has_uncompiled_cells = notebook and faults  # which may assign the params
    if codes and not has_uncompiled_cells:
        require_all_taken()  # only now, since the script may take them from aocd
    provenance.report(try_argument=not (script.by_argument or provenance.has_read_input()) and _reads_arguments())
    reporter.emit(ScriptEnded(ns=ns, fault=faults[0] if faults else None))


def _compile_file(location: Location, main: dict[str, Any]) -> CodeType:
    source = contents(location.path)
    if location.module and any(line.lstrip().startswith(b"from .") for line in source.split(b"\n")):
        main["__package__"] = location.module.rpartition(".")[0]  # as under `python -m`
    if current.needs_rewriting():
        from ....worker.rewriting import compile_rewritten

        return compile_rewritten(source, location.path)
    return compile(source, location.path, "exec", dont_inherit=True)


def _has_input_written_in(codes: list[CodeType], job: Job) -> bool:
    """Return whether the code holds the whole input. Some inputs are a word or a number, which owners paste in."""
    if len(job.text) < DISTINCTIVE and not private_input.own_input.is_selected:
        return False
    written = f" {' '.join(_constant_words(codes))} "
    return len(job.text) < 4 * len(written) and f" {' '.join(job.text.split())} " in written


def _constant_words(values: Sequence[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield from value.split()
        elif isinstance(value, int) and abs(value) < 10**30:
            yield str(value)
        elif isinstance(value, tuple):
            yield from _constant_words(value)
        elif hasattr(value, "co_consts"):
            yield from _constant_words(value.co_consts)


def _reads_arguments() -> bool:
    return any(sign in source for source in map(contents, imports.sources) for sign in READS_ARGUMENTS)


def _report_failed_threads(note_failure: Callable[[BaseException], None]) -> None:
    """Count a thread's failure as the script's. Scripts often run main() in a thread, for a deeper stack."""

    def hook(args: Any) -> None:
        if args.exc_type is not SystemExit:
            note_failure(args.exc_value)

    after_import("threading", lambda threading: setattr(threading, "excepthook", hook))


def evaluate_calls(action: EvaluateCalls, reporter: Reporter) -> None:
    """Import a file, and evaluate the call that aoc.toml gives for a part, or for both."""
    job, calls = reporter.job, action.calls
    if "solve" not in calls:
        for part in [part for part in reporter.open_parts if f"part{part}" not in calls]:
            reporter.answer(part, None, None)
    if not reporter.open_parts:
        return
    provenance = Provenance()
    stdout = os.dup(1)
    os.dup2(2, 1)  # what the import prints is no answer of the call's
    module = _import_file(job.location)
    flush(sys.stdout)
    os.dup2(stdout, 1)
    provenance.forget_output()
    reporter.title(module.__doc__)
    require_all_taken()

    key = "solve" if "solve" in calls else f"part{reporter.take_one_part()}"
    code = compile(calls[key], f"<{key} in aoc.toml>", "eval")
    used = set(code.co_names).union(*(getattr(inner, "co_names", ()) for inner in code.co_consts))
    names = dict(vars(module), text=job.text, year=job.year, day=job.day, path=private_input.input_file())
    if "file" in used:
        names["file"] = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115 (unlike sys.stdin, it translates CRLF)
    if "lines" in used:
        names["lines"] = job.text.split("\n")
    if "Path" in used and "Path" not in names:
        from pathlib import Path

        names["Path"] = Path
    if used & {"text", "lines"}:
        provenance.input_was_read()
    reporter.supervise(_call_and_report, lambda: eval(code, names), key == "solve", provenance, reporter)


def _import_file(location: Location) -> ModuleType:
    """Import a module from its own file, whatever else has that name."""
    from importlib.util import module_from_spec, spec_from_loader

    name = location.module
    loader = SourceFileLoader(name, location.path)
    spec = spec_from_loader(name, loader)
    assert spec
    module = module_from_spec(spec)
    if "." in name or name not in sys.modules:
        sys.modules[name] = module
    loader.exec_module(module)
    return module


def _call_and_report(call: Callable[[], object], is_for_both: bool, provenance: Provenance, reporter: Reporter) -> None:
    """Time a call, and report what it returns. If that is not what was asked for, its output is read as a script's."""
    start = perf_counter_ns()
    value = call()
    ns = perf_counter_ns() - start
    is_several = isinstance(value, (tuple, list)) or hasattr(value, "__next__")
    if is_for_both and is_several:
        reporter.both_answers(value, ns, before_each=provenance.report)
    elif is_for_both or value is None:
        text = answer_text(value) if value != 0 else ""  # 0 is how a main() says that all went well
        provenance.report()
        reporter.emit(ScriptEnded(ns=ns, returned=text or ""))
    else:
        provenance.report()
        reporter.answer(reporter.open_parts[0], value, ns)


def call_function(action: CallFunction, reporter: Reporter) -> None:
    """Call a plugin's function with the input's text."""
    provenance = Provenance()
    function = _find_function(reporter.job.location.module, action.name)
    provenance.input_was_read()

    def call() -> object:
        return function(reporter.job.text, **action.keywords)

    reporter.supervise(_call_and_report, call, not action.one_part, provenance, reporter)


def call_aocd_solver(action: CallAocdSolver, reporter: Reporter) -> None:
    """Call a solver that was written for aocd's runner."""
    job = reporter.job
    os.chdir(os.path.dirname(private_input.input_file(0)))  # that runner promises a current folder that holds input.txt
    solver = _find_function(job.location.module, action.name)

    def solve() -> None:
        start = perf_counter_ns()
        answers = solver(year=job.year, day=job.day, data=job.text) or ()
        ns = perf_counter_ns() - start
        reporter.both_answers([None if _means_unsolved(answer) else answer for answer in answers], ns)

    reporter.supervise(solve)


def _means_unsolved(answer: object) -> bool:
    return isinstance(answer, str) and answer in ("", "None")


def _find_function(module: str, dotted_name: str) -> Any:
    found: Any = import_module(module)
    for attribute in dotted_name.split("."):
        found = getattr(found, attribute)
    return found


def run_command(action: RunCommand, reporter: Reporter) -> None:
    """Run a program, without a shell. It shares this process's streams, and ends when this process does."""
    import shutil
    import subprocess

    job = reporter.job
    program, *arguments = (word.replace(INPUT_FIELD, private_input.input_file()) for word in action.words)
    if job.location.path:
        imports.note_source(job.location.path)
    reporter.emit(ReadInput(printed=0))  # whether it did shows only at its end
    start = perf_counter_ns()
    try:
        status = subprocess.call([shutil.which(program) or program, *arguments])
    except OSError as error:
        raise DayError(f"Cannot start {program}: {error.strerror}. Check `command` in aoc.toml.") from None
    ns = perf_counter_ns() - start

    # Which files a program opens shows only where it is Python, so the workspace's own input file is taken on trust.
    has_read = os.lseek(0, 0, os.SEEK_CUR) > 0 or private_input.child_has_read("input")
    is_trusted = private_input.own_input.is_selected or any(INPUT_FIELD in word for word in action.words)
    if not has_read and (private_input.child_has_read("example") or not is_trusted):
        problem = f"{program} did not read the selected input ({job.input_name})."
        advice = f"Make it read stdin, or add {INPUT_FIELD} to `command` in aoc.toml to pass it the input's path."
        reporter.emit(MissedInput(message=f"{problem}\n{advice}"))
    reporter.emit(ScriptEnded(ns=ns, fault=f"{program} exited with status {status}" if status else None))
