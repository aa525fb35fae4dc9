import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def app(tmp_path):
    from honeygrid.web.app import create_app
    from honeygrid.web.context import Options

    app = create_app(Options(tmp_path / "data"))
    app.testing = True
    yield app
    app.extensions["library"].database.close()


@pytest.fixture
def client(app):
    return app.test_client()
