from tests.framework.plugins.aocd.warm import warm, warm_server  # noqa: F401
