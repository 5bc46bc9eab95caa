import pytest
from playwright.sync_api import expect

from tests.browser import driver

pytestmark = pytest.mark.slow


def test_predict_gives_reasons_and_a_report_that_draws_with_no_network(visit, browser, tmp_path):
    visitor = visit("predict?data=citations&rank=Graphics&flag=15")
    expect(visitor.page.get_by_text("What it relied on")).to_be_visible()
    (tmp_path / "report.html").write_bytes(visitor.download("Report"))

    reader = driver.Visit(browser, (tmp_path / "report.html").as_uri(), offline=True)
    page = reader.page
    expect(page.get_by_role("heading", name="Likeliest to be Graphics")).to_be_visible()
    expect(page.get_by_text("This ranking")).to_be_visible()
    expect(page.locator(".ranking tr")).to_have_count(1 + 15)
    _, node, *_, reasons = page.locator(".ranking tr").nth(1).locator("td").all_text_contents()
    reader.context.close()
    assert reader.faults == []

    shown = visit(f"predict?data=citations&node={node}").page.locator(".why .reasons li")
    expect(shown).to_have_text(reasons.split("\n"))
