import gc


def main() -> None:
    gc.disable()  # imports make no garbage worth the search; cli turns it on again once they are done
    try:
        from . import cli
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    cli.main()


if __name__ == "__main__":
    main()
