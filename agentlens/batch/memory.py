"""Memory settings for a process that only works through batches. A program that calls the API keeps its own."""

import atexit
import gc
import os
import sys

# Parameters of glibc's mallopt.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
LARGEST_REUSED_BYTES = 32 << 20
MOST_IDLE_BYTES = 256 << 20


def suit_batches() -> None:
    """Call before Arrow or Polars is imported."""
    # A batch is a great many objects and hardly any cycles, and the last collection would only delay the exit.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)
    if sys.platform == "linux":
        _reuse_freed_memory()


def _reuse_freed_memory() -> None:
    """By default each batch's buffers go back to the system, which must then clear fresh pages for the next."""
    import ctypes

    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_MMAP_THRESHOLD, LARGEST_REUSED_BYTES)
        mallopt(M_TRIM_THRESHOLD, MOST_IDLE_BYTES)
        mallopt(M_ARENA_MAX, 1)
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:5000")


def release_idle_memory() -> None:
    """Python's own objects cannot use what is kept for buffers, so before making a great many it is given back."""
    import ctypes

    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)
