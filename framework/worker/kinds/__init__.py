"""The half of each kind of solver that runs beside it. Each file has `run(steps)`."""
