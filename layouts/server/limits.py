"""What the operating system allows this process: processor cores and open files."""

import math
import os
import sys
from contextlib import suppress
from pathlib import Path

# A container's quota and period, as versions 2 and 1 of Linux's control groups keep them.
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])
# The most that macOS allows a process.
_MOST_FILES = 10_240
# For the pipes to the helper processes, the logs, and the files being read.
_SPARE_FILES = 100


def cores(control_groups: Path = Path("/sys/fs/cgroup")) -> int:
    """How many it may keep busy. In a container, Python's own count is the whole machine's."""
    count = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    for names in _QUOTA_FILES:
        with suppress(OSError):
            quota, period = " ".join((control_groups / name).read_text() for name in names).split()
            if quota.isdecimal():  # No limit is written as "max" or -1.
                count = min(count, math.ceil(int(quota) / int(period)))
    return count


def allow_connections(wanted: int = _MOST_FILES) -> int:
    """Raise the limit on open files, which is only 256 on a Mac. Returns how many now fit."""
    if sys.platform == "win32":
        return wanted
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _MOST_FILES if hard == resource.RLIM_INFINITY else min(_MOST_FILES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(wanted, files - _SPARE_FILES)
