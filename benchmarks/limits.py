"""One worker's time and memory through the largest requests that it accepts, among small ones. It needs Linux."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import median

from largest import CHOSEN, largest_paths
from stomachion.families import FAMILIES
from stomachion.options.shared.lettering import LANGUAGES
from support import serving, workers_of

LARGE, SMALL = len(CHOSEN) + 40, 12_000
POSTER = "/square/poster.pdf?ids=distinct&paper=a1&title={}"
LARGEST_LIGHT = ["png?size=1330", "webp?size=1030", "jpg?size=1170", "gif?size=1200", "avif?size=510", "png?size=800"]


class Worker:
    def __init__(self, server):
        (pid,) = workers_of(server)
        self.folder, self.port = Path(f"/proc/{pid}"), server.port

    def seconds_for(self, path, statuses=(200, 400, 404)):
        """Fetch a path, and return the processor time that it took."""
        start, connection = self._seconds(), HTTPConnection("127.0.0.1", self.port, timeout=300)
        connection.request("GET", path)
        reply = connection.getresponse()
        assert reply.read() and reply.status in statuses, (path, reply.status)
        connection.close()
        return self._seconds() - start

    def megabytes(self, kind):
        return int(re.search(rf"{kind}:\s+(\d+)", (self.folder / "status").read_text())[1]) * 1024 / 1e6

    def _seconds(self):
        return sum(map(int, (self.folder / "stat").read_text().rpartition(")")[2].split()[11:13])) / 100


def small_paths(chance):
    """Yield pictures, pages and feeds of every family, in every language, with no two alike."""
    endings = ["svg"] * 8 + ["png"] * 12 + ["webp", "gif", "jpg", "pdf", "json", "eps"]
    for number in count():
        family = FAMILIES[chance.choice(list(FAMILIES))]
        at, look = (
            chance.randint(1, family.count),
            f"lang={chance.choice(list(LANGUAGES))}&size={chance.randint(64, 800)}",
        )
        look += chance.choice(["", "", "&overlay=id,numbers", f"&text={number}", "&palette=varied", "&view=exploded"])
        others = [f"/{family.name}/{at}", f"/{family.name}/", f"/{family.name}/feed.atom", f"/play/{family.name}/{at}"]
        path = f"/{family.name}/{at}.{chance.choice(endings)}" if number % 40 else chance.choice(others)
        yield f"{path}?{look}" if number % 500 else f"/search?q=cat+{number}"


def crowd(worker, large):
    """Send the large requests again, three at a time, while three clients ask for the largest light ones and pages."""
    with ThreadPoolExecutor(3) as heavy, ThreadPoolExecutor(3) as light:
        jobs = [heavy.submit(worker.seconds_for, path, (200, 400, 404, 503)) for path in large]

        def keep_asking(seed):
            chance, others = Random(seed), small_paths(Random(seed))
            while not jobs[-1].done():
                worker.seconds_for(f"/square/{chance.randint(1, 17152)}.{chance.choice(LARGEST_LIGHT)}")
                worker.seconds_for(next(others), (200, 400, 404, 503))

        for job in [*jobs, *(light.submit(keep_asking, seed) for seed in (2, 3, 4))]:
            job.result()
    print(f"With six clients at once, the peak is {worker.megabytes('VmHWM'):.0f} MB")


def main(large=None, small=SMALL):
    large = large or list(islice(largest_paths(seed=16), LARGE))
    others, posters, ratios = small_paths(Random(1)), [], []
    with serving() as server:
        worker = Worker(server)
        for number, path in enumerate(large):
            for other in islice(others, small // len(large)):
                worker.seconds_for(other)
            posters.append(min(worker.seconds_for(POSTER.format(f"{number}-{run}")) for run in range(2)))
            ratios.append(worker.seconds_for(path) / median(posters[-7:]))
            memory = f"{worker.megabytes('VmRSS'):.0f} MB, peak {worker.megabytes('VmHWM'):.0f}"
            print(f"{ratios[-1]:4.1f} × {memory} ", re.sub(r"(W|1-[0-9]+,)\1+", r"\1…", path), flush=True)
        print(f"The poster takes {1000 * median(posters):.0f} ms. Of {len(large)} requests, the slowest takes ", end="")
        print(
            f"{max(ratios):.1f} × that, and the median {median(ratios):.1f} ×. Peak: {worker.megabytes('VmHWM'):.0f} MB"
        )
        crowd(worker, large)
