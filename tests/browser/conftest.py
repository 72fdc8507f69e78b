import pytest
from playwright.sync_api import sync_playwright

from tests.support.devices import PHONE, TABLET, Console, Phone, launch


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def devices(browser, host):
    made = []

    def device(kind, size, **options):
        made.append(kind(browser, host, size, **options))
        return made[-1]

    yield device
    for one in made:
        one.context.close()
    assert not [error for one in made if isinstance(one, Phone) for error in one.errors]


@pytest.fixture
def phone(devices):
    """Makes a phone with a browser of its own: `phone().join("Anna")`."""
    return lambda size=PHONE, **options: devices(Phone, size, **options)


@pytest.fixture
def console(devices):
    """Makes the GM's tablet: `console().open("/game/ID")`."""
    return lambda size=TABLET, **options: devices(Console, size, **options)
