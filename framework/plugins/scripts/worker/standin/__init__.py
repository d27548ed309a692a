"""The folder in which a solver finds `aocd`."""
