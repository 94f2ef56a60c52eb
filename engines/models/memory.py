"""How much memory a model could have."""

from pathlib import Path

import psutil

CGROUP = Path("/sys/fs/cgroup")
# For each version: the folder, a container's limit, its use, and the cache that it can drop.
CGROUP_FILES = (
    ("", "memory.max", "memory.current", "inactive_file"),
    ("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)


def free_megabytes(cgroup: Path = CGROUP) -> int:
    """What the machine has free, or what is left of this container's share if that is less."""
    free: int = psutil.virtual_memory().available
    for version, limit_file, usage_file, cache in CGROUP_FILES:
        folder = cgroup / version
        try:
            limit, usage = (int((folder / name).read_text()) for name in (limit_file, usage_file))
            stats = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
        except (OSError, ValueError):  # no container, or one without a limit
            continue
        free = min(free, limit - usage + int(stats.get(cache, 0)))
    return free // 2**20
