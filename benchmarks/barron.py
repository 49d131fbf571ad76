"""The Barron page: seconds to the first curve, CPU seconds a seed, and the errors at every p."""

import argparse
from statistics import median
from time import perf_counter, process_time

from playwright.sync_api import Page
from threadpoolctl import threadpool_limits

from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.study import MOST_DIMENSIONS, Study
from tests.browser.harness import chromium, serve
from tests.browser.pages import IS_THERE

MARKER = ".charts-grid .scatterlayer .point"  # the guides have none


def first_curve() -> None:
    """Every case but one asks for curves that the server has not yet computed."""
    with serve() as server, chromium() as browser:

        def visit(page: Page, case: str, seed: int) -> None:
            started = perf_counter()
            page.goto(f"{server.url}/barron?seed={seed}", wait_until="commit")
            page.wait_for_function(IS_THERE, arg=MARKER)
            report(page, case, started)

        page = browser.new_page()
        visit(page, "new server, new browser", seed=1)
        page.close()
        page = browser.new_page()
        visit(page, "new browser, known curves", seed=1)
        page.close()
        page = browser.new_page()
        visit(page, "new browser", seed=4)
        visit(page, "second visit", seed=7)

        started = perf_counter()
        page.get_by_role("combobox", name="Target").select_option(label="Many ridges")
        # Only this target's axis goes down so far.
        page.wait_for_selector(".charts-grid:has-text('≤10⁻⁸'):has(.point)", state="attached")
        report(page, "another target", started)


def report(page: Page, case: str, started: float) -> None:
    first = perf_counter() - started
    page.get_by_text("30 of 30 done").wait_for(timeout=120_000)
    print(f"{case:26} first curve after {first:.2f} s, all after {perf_counter() - started:.1f} s")


def measured(study: Study) -> Results:
    return Results(study, {job: job.run() for job in study.jobs()})


def cpu_seconds() -> None:
    times = []
    for seed in (1, 2, 3):
        started = process_time()
        measured(Study(seed=seed))
        times.append(process_time() - started)
    print(f"default experiment: {median(times):.2f} CPU seconds a seed, {max(times):.2f} at most")


def every_dimension() -> None:
    print("rough ridge at h = 32, medians of three seeds")
    print(" p  network  slope  polynomial  ratio")
    for p in range(1, MOST_DIMENSIONS + 1):
        results = measured(Study(dimensions=(p,), methods=("network", "polynomial"), seeds=3))
        ours, theirs = (results.line(method, p)[-1].error for method in results.study.methods)
        slope = results.slopes("network")[p]
        holds = ours < 0.005 and slope < -0.9 and (p < 5 or theirs >= 30 * ours)
        verdict = "" if holds else "  falls short"
        print(f"{p:2}  {ours:.5f}  {slope:.2f}  {theirs:10.4f}  {theirs / ours:5.0f}{verdict}")


PARTS = {"screen": first_curve, "cpu": cpu_seconds, "errors": every_dimension}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    threadpool_limits(1)
    for part in [only] if only else PARTS:
        PARTS[part]()


if __name__ == "__main__":
    main()
