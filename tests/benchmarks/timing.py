"""Time rivals in turn, so that a change in the machine's load falls on all of them alike."""

import statistics
import subprocess
import time


def medians(*works, rounds):
    return [statistics.median(times) for times in samples_of(*works, rounds=rounds)]


def samples_of(*works, rounds):
    """Seconds for each piece of work, after one round that fills the caches. A work may return its own time."""
    samples = [[] for _ in works]
    for _ in range(rounds + 1):
        for work, times in zip(works, samples):
            start = time.perf_counter()
            own = work()
            times.append(own if isinstance(own, float) else time.perf_counter() - start)
    return [times[1:] for times in samples]


def process(user, *command, expect="", times=1, stdin="", code=0, **env):
    """The work of running a command, whose output must show that it did the job."""

    def work():
        done = subprocess.run(command, input=stdin, cwd=user.folder, env=user.env | env, capture_output=True, text=True)
        assert done.returncode == code and (done.stdout + done.stderr).count(expect) >= times, done

    return work


def row(name, ours, baseline, target=None):
    ratio = baseline / ours
    verdict = "" if target is None else f"  target {target:.2f}x {'met' if ratio >= target else 'MISSED'}"
    print(f"{name:<50}{ours * 1000:>9.2f} ms against {baseline * 1000:>9.2f} ms {ratio:>7.2f}x{verdict}", flush=True)
