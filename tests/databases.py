"""Fixtures for tests that need a database. Import them all into a conftest.py."""

import os

import pytest

from tests.postgres import HOW_TO_GET_IT, Postgres, find_programs

__all__ = ["database_url", "postgres", "postgres_url", "sqlite_url"]


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if programs is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_IT)
    with Postgres(programs) as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'log.db'}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """An empty database of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_url")
