"""Every example in the documentation runs, and every link in it leads somewhere."""

import re
import shlex
import shutil

import pytest

from netlab._basics.paths import APP_ROOT, SAMPLE_DATA
from netlab.server import launch

PAGES = [APP_ROOT / "README.md", *sorted((APP_ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), flags=re.M | re.S)


@pytest.fixture(autouse=True)
def _folder_with_the_users_files(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE_DATA / "citations", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launch, "serve", lambda *address, browser: None)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_resolve(page, run, benchmarks_if_needed):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("netlab"):
            done = run(*shlex.split(line, comments=True)[1:])
            assert done.status == 0, (line, done.err)
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
        assert (page.parent / target).exists(), target


@pytest.fixture
def benchmarks_if_needed(page, request):
    if re.search("cora|webkb|reproduce", "".join(blocks(page, "(?:python|sh)"))):
        request.getfixturevalue("benchmarks")
