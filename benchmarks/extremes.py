"""The largest requests that the server allows, each in its own process with 1 GB of address space."""

import json
import os
import re
import resource
import subprocess
import sys
from bisect import bisect_left
from collections import Counter
from time import process_time
from unittest.mock import patch

from PIL import GifImagePlugin, Image
from werkzeug.exceptions import ImATeapot

from stomachion.web import create_app
from stomachion.web.service import Service

# A child starts with its parent's peak memory, so a small process stands between this one and the measured one.
BETWEEN = "import subprocess, sys; subprocess.run(sys.argv[1:], check=True)"
MOST_SECONDS, MOST_MEGABYTES = 3, 400
TEXT = "text=" + "W" * 200
EVERYTHING = f"overlay=id,date,numbers,areas,angles&grid=1&{TEXT}"
SLOW_LOOK = "view=exploded&grid=1&line_width=0.3&colors=f008,0f08,00f&background=none&lang=el"
# Each {} becomes the greatest number that the server accepts there.
PATHS = [
    f"/square/1.png?size=1024&dpr=4&line_width=25&background=none&colors=f008,0f08&{EVERYTHING}",
    f"/square/1.webp?size={{}}mm&{EVERYTHING}",
    f"/square/1.gif?size={{}}mm&background=none&{EVERYTHING}",
    f"/square/1.jpg?size={{}}mm&{EVERYTHING}",
    f"/square/1.avif?size={{}}&background=none&{EVERYTHING}",
    f"/square/1.eps?size=4096&line_color=0008&colors=f008,0f08&{EVERYTHING}",
    "/reptile/chair.png?depth={}&size=4096&line_width=0&view=exploded",
    "/reptile/chair.png?depth={}&size=4096&line_width=100&overlay=areas&grid=1",
    "/reptile/chair.webp?depth={}&size=378mm&overlay=areas",
    "/reptile/chair.svg?depth={}&size=2000mm&overlay=areas&line_width=0",
    "/reptile/chair.eps?depth={}&size=2000mm&line_width=0",
    "/reptile/chair.eps?depth={}&size=2000mm&line_color=0008",
    "/reptile/chair.dxf?depth={}&size=2000mm&overlay=numbers,areas",
    "/reptile/chair/cut.svg?depth={}&size=2000mm&overlay=areas&grid=1&view=exploded",
    "/reptile/sphinx-rep-9/cut.svg?depth={}&size=2000mm&overlay=areas,angles&grid=1",
    "/form/worksheet.pdf?ids=1-{}&answers=0&hints=2&grid=1",
    "/reptile/worksheet.pdf?ids=chair&depth={}&paper=a0&overlay=angles",
    "/square/tour.gif?size={}&overlay=numbers&background=none",
    "/square/tour.webp?size={}&overlay=numbers",
    "/square/tour.webp?size=4096&ids=1-{}&overlay=numbers",
    f"/square/tour.svg?ids=1-{{}}&overlay=numbers&scheme=auto&{TEXT}",
    "/square/tour.gif?ids=1-2144&size={}&overlay=id,date",
    "/square/tour.webp?ids=1-2144&size={}&overlay=id,date",
    "/square/poster.png?ids=1-2144&paper=a0&dpi={}&overlay=numbers",
    "/square/poster.webp?ids=1-2144&paper=a0&dpi={}&overlay=numbers",
    "/square/poster.svg?ids=1-{}&paper=a0&overlay=numbers&scheme=auto",
    "/square/poster.eps?ids=1-{}&paper=a0&grid=1",
    "/square/poster.pdf?ids=1-{}&paper=a0&grid=1&ink=cmyk",
    "/form/poster.pdf?ids=1-{}&columns=1&rows=1",
    "/jigsaw/worksheet.pdf?ids=" + "all," * 6,
    "/square/worksheet.pdf?ids=1-{}",
    "/tangram-figure/worksheet.pdf?ids=1-{}&task=cards&per_page=24",
    "/square/calendar.pdf?dates=2027&overlay=numbers,areas&lang=el",
    "/square/calendar.png?dates=2027-03&paper=a0&dpi={}&overlay=numbers",
    "/solid/quaquaversal.png?depth={}&size=4096&view=exploded",
    "/solid/quaquaversal.stl?depth={}",
    "/solid/quaquaversal.glb?depth={}",
    "/solid/tour.webp?ids=chair44&size={}",
    "/reptile/chair/cut.stl?depth={}&size=2000mm&tray=1",
    "/reptile/chair/cut.dxf?depth={}&size=2000mm&kerf=0.2mm",
    "/exhibit/hadamard-668.webp?size={}mm",
    "/heesch/poster.png?paper=a0&dpi={}",
    "/chomp/poster.pdf?ids=1-{}",
    # The slowest that we know of each kind. The triangles' figures share the fewest pieces.
    "/triangle/tour.svg?ids=1-{}&depth=2&size=2000",
    "/triangle/worksheet.pdf?ids=1-{}&depth=3&paper=a0",
    f"/triangle/poster.gif?ids=1-2144&paper=a0&dpi={{}}&overlay=id,numbers&{SLOW_LOOK}",
    f"/triangle/tour.gif?ids=1-2144&size={{}}&overlay=id,date&{SLOW_LOOK}",
]


def is_refused(client, path):
    """Asks the server, with the drawing itself cut out."""
    with patch.object(Service, "rendered", side_effect=ImATeapot):
        return client.get(path).status_code != ImATeapot.code


def at_limit(client, path):
    if "{}" not in path:
        return path

    def is_too_large(number):
        return is_refused(client, path.format(number))

    least = next(number for number in (1, 16, 72) if not is_too_large(number))
    return path.format(least - 1 + bisect_left(range(least, 5000), True, key=is_too_large))


def measure(client, path):
    """Runs in its own process. Returns the status, then seconds and megabytes: in all, and for Pillow's encoder."""
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    encoder = {"seconds": 0, "megabytes": 0}
    save, encode_frame = Image.Image.save, GifImagePlugin.getdata

    def timed_save(image, *arguments, **settings):
        start, before = process_time(), peak_megabytes()
        save(image, *arguments, **settings)
        encoder["seconds"] += process_time() - start
        held = image.width * image.height * (1 if image.mode == "P" else 4) / 1e6
        encoder["megabytes"] = max(encoder["megabytes"], peak_megabytes() - before + held)

    def timed_frame(*arguments, **settings):  # a GIF tour's frames do not go through `save`
        start = process_time()
        frame = encode_frame(*arguments, **settings)
        encoder["seconds"] += process_time() - start
        return frame

    start = process_time()
    with patch.object(Image.Image, "save", timed_save), patch.object(GifImagePlugin, "getdata", timed_frame):
        status = client.get(path).status_code
    return status, process_time() - start, peak_megabytes(), *encoder.values()


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def report(paths):
    """Measures each path and prints a line for it, and then how many are over."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its threads would reserve much of the address space
    verdicts = Counter()
    for path in paths:
        command = [sys.executable, "-c", BETWEEN, sys.executable, __file__, path]
        status, seconds, megabytes, *encoder = json.loads(subprocess.check_output(command))
        if status != 200:
            verdict = f"status {status}"
        elif seconds - encoder[0] > MOST_SECONDS or megabytes - encoder[1] > MOST_MEGABYTES:
            verdict = "over"
        else:
            verdict = "over with its encoder" if seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES else "within"
        verdicts[verdict] += 1
        share = "encoder {:3.1f} s {:3.0f} MB".format(*encoder) if encoder[0] > 0.05 else ""
        short = re.sub(r"(W|1-[0-9]+,)\1\1+", r"\1…", path)
        print(f"{seconds:4.1f} s {megabytes:4.0f} MB {share:21} {verdict:21} {short}", flush=True)
    print(
        f"Against {MOST_SECONDS} s and {MOST_MEGABYTES} MB:", ", ".join(f"{n} {name}" for name, n in verdicts.items())
    )


def main(paths=PATHS):
    client = create_app().test_client()
    report(at_limit(client, path) for path in paths)


if __name__ == "__main__":
    visitor = create_app().test_client()
    visitor.get("/square/1.png")  # as in a server that has been running
    print(json.dumps(measure(visitor, sys.argv[1])))
