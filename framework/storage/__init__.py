"""Reading text, writing whole files, locks, and where our own files are."""
