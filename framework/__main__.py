import gc


def main() -> None:
    gc.disable()  # imports make no garbage worth the search; it is turned on again once they are done
    try:
        from . import cli

        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
