"""The manual's examples run, page by page and top to bottom, and its links lead somewhere."""

import re
import shlex

import pytest
from click.testing import CliRunner

from honeygrid.assets import ROOT
from honeygrid.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(`{3,})(\w*)(?: title=(\S+))?\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^honeygrid (?!serve)(.+)$", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]+)")


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [
        (language, file_name, code)
        for _, language, file_name, code in blocks
        if file_name or language == "python" or (language == "sh" and COMMAND.search(code))
    ]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, file_name, code in examples(page):
        if file_name:
            (tmp_path / file_name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file_name).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            for command in COMMAND.findall(code.replace("\\\n", "")):
                result = CliRunner().invoke(main, shlex.split(command, comments=True))
                assert result.exit_code == 0, f"honeygrid {command}\n{result.output}"


def test_links_lead_to_files_and_the_readme_lists_every_page():
    links = {
        page: {
            (page.parent / link).resolve()
            for link in LINK.findall(BLOCK.sub("", page.read_text("utf-8")))
        }
        for page in PAGES
    }
    assert [target for targets in links.values() for target in targets if not target.exists()] == []
    assert set(PAGES[1:]) <= links[PAGES[0]]
