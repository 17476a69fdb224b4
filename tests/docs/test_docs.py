"""The manual's commands and snippets run as they stand. A page's blocks share one folder and one namespace."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.server import Server

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(page):
    return [
        (command, shown)
        for block in blocks(page, "console")
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    ]


@pytest.fixture
def run(tmp_path):
    with Server() as server:
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        environment = os.environ | {"PATH": path, "OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "none"}
        yield lambda *command: subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8", check=False
        )


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_snippets(page, run):
    done = run(sys.executable, "-c", "\n".join(blocks(page, "python")))
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands(page, run):
    """Where a page shows what a command prints, its lines are compared, but for times and lines that end in `...`."""
    for command, shown in commands(page):
        done = run("sh", "-c", command)
        printed = words(done.stdout + done.stderr)
        assert done.returncode == 0 or shown.strip(), f"{command}\n{printed}"
        assert "Traceback" not in printed, f"{command}\n{printed}"
        for line in shown.splitlines():
            assert words(re.split(r"\.\.\.|…", line)[0]) in printed, f"{command}\n{done.stdout}{done.stderr}"


def words(text):
    return " ".join(re.sub(r"[\d.]+ s\b", "", text).split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
