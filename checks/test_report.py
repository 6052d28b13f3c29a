"""The HTML report in Chromium, at the size of a phone."""

import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Page, expect, sync_playwright

from harness import DATA, run

NAME, MARKUP = "<img src=x onerror=alert(1)>", "&lt;script>alert(1)&lt;/script> <svg onload=x>"
HOSTILE = f"""product,rating,date,text
{NAME},1,2024-01-05,The lid leaks. {MARKUP}
{NAME},1,2024-05-05,The lid leaks. {"x" * 300}
"""


@pytest.fixture(scope="module")
def page() -> Iterator[Page]:
    program = shutil.which("chromium")
    assert program, "these checks need chromium on the PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser.new_page(viewport={"width": 360, "height": 720})


def show(page: Page, *args: str, stdin: str = "") -> None:
    """Opens a report, which must load nothing and fit the screen."""
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    html = run("subsumm", "summarize", *args, "--format", "html", stdin=stdin.encode())
    page.set_content(html.decode())
    assert not requests
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_click_on_a_bar_or_a_point_shows_its_quotes(page: Page) -> None:
    show(page, str(DATA / "exports/airline.csv"))
    assert page.locator("mark:visible").count() == 0
    page.locator(".aspect a[href]").first.click()
    expect(page.locator("details[open] mark").first).to_be_in_viewport()
    page.locator(".pros summary").last.click()
    expect(page.locator(".pros details").last.locator("mark").first).to_be_visible()
    counts = [int(row.split()[-1]) for row in page.locator(".stars").all_inner_texts()]
    assert len(counts) == 5 and 590 <= sum(counts) <= 600
    assert page.locator(".trend").count() > 5


def test_the_overview_leads_to_each_entity(page: Page) -> None:
    show(page, str(DATA / "exports/alexa.tsv"), "--by", "variation")
    assert page.locator(".overview a").count() == page.locator(".entity").count() == 16
    link = page.locator(".overview a").nth(3)
    link.click()
    expect(page.get_by_role("heading", name=link.inner_text(), exact=True)).to_be_in_viewport()


def test_markup_in_reviews_stays_text(page: Page) -> None:
    show(page, "-", "--by", "product", stdin=HOSTILE)
    page.locator("summary").first.click()
    assert page.locator("script, img, svg").count() == 0
    assert "<script>alert(1)</script>" in page.locator("main").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
