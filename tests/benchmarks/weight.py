"""The compressed JavaScript and CSS that the chat page loads before anything is asked."""

import gzip
import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

from tests.benchmarks import servers
from tests.benchmarks.results import Result

# A dynamic `import()` is left out: it is fetched when it is needed.
NAMED_IN = {
    "text/html": r'<(?:link|script)\b[^>]*\b(?:href|src)="([^"]+\.(?:css|js))"',
    "text/css": r'@import\s+(?:url\()?"([^"]+)"',
    "text/javascript": r'(?m)^(?:import|(?:import|export|\})[^"\n]* from) "([^"]+)"',
}


def add_options(parser):
    pass


def run(options):
    with servers.scratch_folder() as scratch, servers.placard(scratch, model_url="") as server:
        sizes = first_load(server.url)
    for path, size in sorted(sizes.items(), key=lambda item: -item[1]):
        print(f"{size:8,} {path}")
    yield Result("Chat page, first load: gzipped JavaScript and CSS, kB", kilobytes(sizes), 60)


def kilobytes(sizes):
    return sum(sizes.values()) / 1000


def first_load(url):
    """The bytes on the wire of each script and style sheet, by its path."""
    sizes, waiting = {}, ["/"]
    while waiting:
        if (path := waiting.pop()) not in sizes:
            kind, sizes[path], text = _fetch(url, path)
            waiting += [urljoin(path, name) for name in re.findall(NAMED_IN[kind], text)]
    del sizes["/"]
    return sizes


def _fetch(url, path):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=20)) as connection:
        connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        response = connection.getresponse()
        body = response.read()
    if response.status != 200:
        raise servers.BenchmarkError(f"{path} answered {response.status}.")
    text = gzip.decompress(body) if response.headers["Content-Encoding"] == "gzip" else body
    return response.headers.get_content_type(), len(body), text.decode()
