"""What one worker shares between requests: a cache of finished replies, and a ration of heavy work."""

from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from hashlib import blake2b
from threading import BoundedSemaphore, Lock
from typing import NamedTuple

from cachetools import LRUCache
from flask import current_app, g, request
from werkzeug.exceptions import ServiceUnavailable

from stomachion.families import FAMILIES, family_named
from stomachion.families.family import Family
from stomachion.jobs.job import Job
from stomachion.jobs.request import Request
from stomachion.options.config import Config
from stomachion.products.sources import read_collections
from stomachion.products.table import POSTER, Product
from stomachion.web.memory import MemoryBudget, MemoryShares

HEAVY_WAITERS = 2  # so that a preview and a download at once need not fail
CACHE_STATUS = "stomachion.cache"  # a key of the WSGI environment, for logs: "hit" or "miss"
_LONGEST_WAIT = 5  # seconds
_MOST_LIGHT_PIECES = 1000
_LOADED_MEGABYTES = 150  # of libraries, fonts and catalogs, once most have been used
_SPARE_MEGABYTES = 9  # so that a PNG of up to 800 px fits beside the largest job
_ENTRY_BYTES = 3000  # for the key and the bookkeeping


class Rendered(NamedTuple):
    body: bytes
    etag: str  # from the body alone, so every replica gives the same


class ByteCache:
    """Forgets the least recently used replies once they outweigh its capacity. Threads may share it."""

    def __init__(self, capacity: int) -> None:
        self._entries: LRUCache[Hashable, Rendered] = LRUCache(capacity, _weigh)
        self._lock = Lock()

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def weight(self) -> float:
        return self._entries.currsize

    def get(self, key: Hashable) -> Rendered | None:
        with self._lock:
            return self._entries.get(key)

    def put(self, key: Hashable, entry: Rendered) -> None:
        if _weigh(entry) <= self._entries.maxsize / 4:  # one poster must not push everything out
            with self._lock:
                self._entries[key] = entry

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


def _weigh(entry: Rendered) -> int:
    return len(entry.body) + _ENTRY_BYTES


class Service:
    def __init__(self, config: Config) -> None:
        self.config, self.collections = config, read_collections(config)
        for collection in self.collections.values():
            collection.check()
        self.cache = ByteCache(config.server.cache_mb * 2**20)
        of_jobs = config.server.heavy_jobs * config.limits.megabytes
        self._memory = MemoryBudget(_LOADED_MEGABYTES + config.server.cache_mb + of_jobs, self.cache.clear)
        self._shares = MemoryShares(of_jobs + _SPARE_MEGABYTES)
        self._small, self._middling = Lock(), Lock()  # light jobs that fit in the spare memory, and the others
        self._running = BoundedSemaphore(config.server.heavy_jobs)
        self._admitted = BoundedSemaphore(config.server.heavy_jobs + HEAVY_WAITERS)

    def rendered(self, job: Job) -> Rendered:
        """Take a job's bytes from the cache, or make them. A heavy job waits its turn, or is refused with 503."""
        entry = self.cache.get(job.spec)
        request.environ[CACHE_STATUS] = "hit" if entry else "miss"
        if entry:
            return entry
        if not job.cost.is_heavy_as(job.format):
            # Two queues, so that a job that waits for a heavy one's memory holds up no small picture.
            with self._small if _megabytes(job) <= _SPARE_MEGABYTES else self._middling:
                return self._run(job)
        with self.heavy_turn():
            return self.cache.get(job.spec) or self._run(job)

    @contextmanager
    def heavy_turn(self) -> Iterator[None]:
        """Wait for a turn at heavy work, unless this request has one already."""
        if g.get("has_heavy_turn"):
            yield
            return
        with _taken(self._admitted, 0), _taken(self._running, _LONGEST_WAIT):
            g.has_heavy_turn = True
            try:
                yield
            finally:
                g.has_heavy_turn = False

    def turn_to_plan(self, product: Product, asked: Request) -> AbstractContextManager[None]:
        """Wait for a heavy turn if planning alone is heavy: packing a bed, or measuring solids or many pieces."""
        if "sheet" not in product.topics:
            return self.heavy_turn() if asked.values.get("bed") else nullcontext()
        is_set = product is POSTER or asked.selection.ids is not None  # the others choose few figures by themselves
        pieces = sum(asked.chosen_figures(self.config.limits.figures).piece_counts()) if is_set else 0
        return self.heavy_turn() if not asked.source.is_flat or pieces > _MOST_LIGHT_PIECES else nullcontext()

    def _run(self, job: Job) -> Rendered:
        with self._shares.take(_megabytes(job)) as of_all_jobs:
            self._memory.make_room(of_all_jobs)
            body = job.run()
        entry = Rendered(body, f'"{blake2b(body, digest_size=12).hexdigest()}"')
        self.cache.put(job.spec, entry)
        return entry


def _megabytes(job: Job) -> int:
    return round(job.cost.megabytes(job.format))


@contextmanager
def _taken(semaphore: BoundedSemaphore, seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=seconds):
        raise ServiceUnavailable(
            "too many large pictures are being drawn: try again shortly", retry_after=_LONGEST_WAIT
        )
    try:
        yield
    finally:
        semaphore.release()


def service() -> Service:
    shared: Service = current_app.extensions["stomachion"]
    return shared


def served_families() -> dict[str, Family]:
    """Return all of this site's families, with its own collections first."""
    return {**service().collections, **FAMILIES}


def served_family(name: str) -> Family:
    return family_named(name, service().collections)
