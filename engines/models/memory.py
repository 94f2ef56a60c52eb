"""How much memory a model could have."""

from pathlib import Path

import psutil

CGROUP = Path("/sys/fs/cgroup")
# A container's limit, its use, and the line of memory.stat for the cache that it can drop.
CGROUP_FILES = (
    ("memory.max", "memory.current", "memory.stat", "inactive_file"),
    (
        "memory/memory.limit_in_bytes",
        "memory/memory.usage_in_bytes",
        "memory/memory.stat",
        "total_inactive_file",
    ),
)


def free_megabytes(cgroup: Path = CGROUP) -> int:
    """What the machine has free, or what is left of this container's share if that is less."""
    free: int = psutil.virtual_memory().available
    for limit_file, usage_file, stat_file, cache in CGROUP_FILES:
        try:
            limit, usage = (int((cgroup / name).read_text()) for name in (limit_file, usage_file))
            stats = dict(line.split() for line in (cgroup / stat_file).read_text().splitlines())
        except (OSError, ValueError):  # no container, or one without a limit
            continue
        free = min(free, limit - usage + int(stats.get(cache, 0)))
    return free // 2**20
