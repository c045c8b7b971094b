import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the data folder of whoever runs it."""
    monkeypatch.setenv("HAZWIDGETS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
