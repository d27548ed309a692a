import gc
import sys


def main() -> None:
    gc.disable()  # imports make no garbage worth the search; it is turned on again once they are done
    try:
        from .execute.head_start import head_start

        started = head_start(sys.argv[1:])
        from . import cli

        cli.main(started)
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
