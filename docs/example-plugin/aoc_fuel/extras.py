from argparse import ArgumentParser, Namespace

from framework import Day, Kind, Launch, Report, Result, hookimpl


def launch(solver: Day, part: int) -> Launch:
    return Launch.call("aoc_fuel.sql:solve", path=solver.path, table=solver.settings.get("table", "input"))


@hookimpl
def aoc_kinds() -> list[Kind]:
    return [Kind("sql", launch, keys={"table": str}, suffixes=[".sql"])]


@hookimpl
def aoc_run_options(parser: ArgumentParser) -> None:
    parser.add_argument("--brief", action="store_true", help="one line for each day")


class Brief(Report):
    def result(self, result: Result) -> None:
        print(result.year, result.day, *(part.answer or part.status for part in result.parts))


@hookimpl
def aoc_report(args: Namespace) -> Report | None:
    return Brief() if args.brief else None
