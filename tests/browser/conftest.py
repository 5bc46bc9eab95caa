import pytest

from tests.browser import driver


@pytest.fixture(scope="package")
def browser():
    if not driver.CHROMIUM:
        pytest.skip("Chromium is not on the PATH, and CHROMIUM does not name it")
    with driver.chromium() as running:
        yield running


@pytest.fixture(scope="package")
def app(browser):
    with driver.server() as server:
        yield server.url


@pytest.fixture
def visit(browser, app):
    """Open a path of the app as a new visitor, who must meet no error and no other host."""
    visits = []

    def open_path(path="", url=app):
        visits.append(driver.Visit(browser, f"{url}/{path}"))
        return visits[-1].settle()

    yield open_path
    for each in visits:
        each.context.close()
    assert [fault for each in visits for fault in each.faults] == []
