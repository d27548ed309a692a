"""Give each solver its inputs: files, the account's own, and examples. Start with plan.py."""
