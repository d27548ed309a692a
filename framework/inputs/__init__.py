"""Get inputs: from files, from the account and from examples."""
