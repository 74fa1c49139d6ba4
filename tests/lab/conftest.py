import pytest


@pytest.fixture
def no_figures(monkeypatch):
    monkeypatch.setattr("simkit.report.parts.sections.Picture.image", ("", 1))
