import sys

import pytest

from paiju.tournaments.bots import rlcard_agents


def hide(monkeypatch, module):
    for name in list(sys.modules):
        if name.startswith(("rlcard.agents", f"{module}.")):
            monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, module, None)
    # Loading an agent adds to the path.
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.mark.parametrize(("module", "package"), [("rlcard", "rlcard"), ("distutils", "setuptools")])
def test_a_module_that_rlcard_lacks_is_named_with_its_package(monkeypatch, module, package):
    hide(monkeypatch, module)
    with pytest.raises(ImportError, match=f"pip install {package}$"):
        rlcard_agents.load("rlcard.agents:RandomAgent")


def test_a_missing_module_of_the_users_keeps_its_own_error(monkeypatch):
    hide(monkeypatch, "my_agents")
    with pytest.raises(ModuleNotFoundError, match="my_agents"):
        rlcard_agents.load("my_agents:Agent")
