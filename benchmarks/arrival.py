"""After the teacher, a class fetches a page's files at once, as browsers new to the app do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from time import perf_counter

from tests.browser.harness import chromium, serve
from tests.browser.pages import open_page

STUDENTS = 100
LOADED = """() => performance.getEntriesByType("resource")
  .filter((file) => file.responseStatus === 200).map((file) => new URL(file.name).pathname)"""


def files_of(url: str, name: str) -> list[str]:
    with chromium() as browser:
        page = browser.new_page()
        open_page(page, f"{url}/{name}", name)
        return page.evaluate(LOADED)


def download(port: int, paths: list[str]) -> int:
    size = 0
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        for path in paths:
            connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
            size += len(connection.getresponse().read())
    return size


def main() -> None:
    for name in ("", "neuron"):
        with serve() as server, ThreadPoolExecutor(STUDENTS) as students:
            paths, started = files_of(server.url, name), perf_counter()
            sizes = list(students.map(download, [server.port] * STUDENTS, [paths] * STUDENTS))
            seconds = perf_counter() - started
        print(f"/{name:7} {len(paths)} files, {sizes[0] / 1e6:.1f} MB each; all in {seconds:.1f} s")


if __name__ == "__main__":
    main()
