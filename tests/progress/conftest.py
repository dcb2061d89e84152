from contextlib import closing

import pytest

from woodshed.store.database import FILE_NAME, Database


@pytest.fixture
def database(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(Database(tmp_path / "data" / FILE_NAME)) as database:
        yield database
