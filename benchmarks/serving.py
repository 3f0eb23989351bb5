"""What the service's benchmarks share: a server of their own on loopback, and a plain client."""

import gzip
import http.client
import re
import subprocess
from contextlib import contextmanager
from itertools import islice

import msgspec

from benchmarks.common import QELENS, data_path

ZH_EN = ["--source-lang", "zh", "--target-lang", "en"]


@contextmanager
def serving(graph, *options):
    """Yields the process and its port. Leaving the block kills it with no warning, as `kill -9` does."""
    command = [*QELENS, "serve", "--graph", graph, "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            started = next(filter(None, (re.search(r"127\.0\.0\.1:(\d+)", line) for line in process.stderr)))
            yield process, int(started[1])
        finally:
            process.kill()


class Client:
    def __init__(self, port):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=300)

    def send(self, method, path, body=None):
        """On a new connection each time, since the service closes one that has been idle."""
        try:
            self._connection.request(method, f"/api/{path}", body and msgspec.json.encode(body))
            response = self._connection.getresponse()
            return response.status, msgspec.json.decode(response.read())
        finally:
            self._connection.close()

    def post(self, path, body):
        status, answer = self.send("POST", path, body)
        assert status == 200, answer
        return answer


def memory_rows(count):
    """Pairs from all over the zh-en software memory."""
    with gzip.open(data_path("memory/software.en-zh.tsv.gz"), "rt", encoding="utf-8", newline="\n") as file:
        lines = islice(file, 1, None, 180_000 // count)
        cells = [line.rstrip("\n").split("\t") for line in islice(lines, count)]
    return [{"source": chinese, "translation": english} for _, english, chinese in cells]
