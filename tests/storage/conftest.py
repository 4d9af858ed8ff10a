import pytest

from kibitz.storage import Store


@pytest.fixture
def heard():
    """The warnings that `store` has given."""
    return []


@pytest.fixture
def store(heard):
    with Store() as store:
        store.listen(heard.append)
        yield store
