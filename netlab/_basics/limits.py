"""The sizes past which netlab refuses a job, before it starts on it."""

import psutil

from netlab._basics.errors import NetlabError

UPLOAD_BYTES = 2**30
UNPACKED_BYTES = 4 * 2**30
NODES = 20_000_000
EDGES = 100_000_000
CLASSES = 1_000

_ALWAYS_FITS = 2**26
"""A job of up to this many bytes is not worth asking the system about."""


def require_at_most(count: float, limit: int, what: str) -> None:
    """Refuse ``count`` of ``what`` (a plural noun) if that is past the limit."""
    if count > limit:
        raise NetlabError(
            f"This is past netlab's limit of {limit:,} {what}: there are {count:,.0f}."
        )


def require_memory(size: float, job: str) -> None:
    """Refuse a job that needs about ``size`` bytes if that much is not free."""
    if size > _ALWAYS_FITS and size > (free := _free_memory()):
        raise NetlabError(
            f"{job} needs about {size / 2**30:,.1f} GB of memory, "
            f"and only {free / 2**30:,.1f} GB is free."
        )


def _free_memory() -> int:
    free = psutil.virtual_memory().available
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        cap, _ = process.rlimit(psutil.RLIMIT_AS)
        if cap != psutil.RLIM_INFINITY:
            free = min(free, cap - process.memory_info().vms)
    return int(free)
