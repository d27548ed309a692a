"""Execute and time: the Pool, which owns every process, and the schedule of a run."""
