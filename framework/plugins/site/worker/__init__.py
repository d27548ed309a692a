"""The half of this feature that runs in the reader's browser."""
