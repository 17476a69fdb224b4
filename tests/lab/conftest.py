import json

import pytest

from got.cli import main


@pytest.fixture
def got(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and returns its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(command, *more):
        try:
            code = main([*command.split(), *map(str, more)])
        except SystemExit as exit:
            code = exit.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def summary(got):
    def run(command, *more):
        code, out, err = got(command, *more, "--json")
        assert code == 0, err
        return json.loads(out)

    return run
