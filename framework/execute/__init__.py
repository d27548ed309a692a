"""Run tasks in worker processes. Start with runner.py."""
