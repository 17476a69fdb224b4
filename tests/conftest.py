from pathlib import Path

import pytest


@pytest.fixture
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "problems").is_dir():
        pytest.skip("the third-party problem sets are not beside this checkout")
    return folder


@pytest.fixture(autouse=True)
def no_ambient_model(monkeypatch):
    """A developer's own settings must never send a test's requests anywhere."""
    for name in ("GOT_MODEL", "OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_API_BASE", "LANGSMITH_TRACING"):
        monkeypatch.delenv(name, raising=False)
