import shlex
from threading import Event

import pytest

from paiju.cli.process import invoke
from paiju.games.text.messages import ENGLISH, set_language


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_command(line, status=0):
        assert invoke(shlex.split(line), Event()) == status
        printed = capsys.readouterr()
        assert status == 0 or printed.out == ""
        return printed.err if status else printed.out

    yield run_command
    set_language(ENGLISH)
