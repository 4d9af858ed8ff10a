from tests.storage.conftest import heard, store

__all__ = ["heard", "store"]
