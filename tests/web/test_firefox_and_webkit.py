"""A little of each game in the two other browser engines."""

import pytest

from kibitz import Solitaire
from tests.web import other_browsers
from tests.web.other_browsers import find
from tests.web.test_phone_layout import FIND_FAULTS


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def browser(request, tmp_path_factory):
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp(request.param)) as opened:
        yield opened


def reach(browser, moves_made):
    browser.until(f"{find('#moves')}.textContent === '{moves_made}'")
    browser.wait_for('#board[aria-busy="false"]')


def test_solitaire(browser, coached_site):
    game = Solitaire("klondike-3", deal=25)
    browser.goto(f"{coached_site.url}/solitaire?rules=klondike-3&deal=25")
    reach(browser, 0)
    moved = f'[data-card="{game.view().leading_card(game.parse("t6-t5")).code}"]'
    browser.drag(moved, '[data-place="t5"]')
    browser.wait_for(f'[data-place="t5"] {moved}')
    browser.click('[data-place="s"]')
    reach(browser, 2)
    browser.type("u")
    reach(browser, 1)
    browser.click("#redo")
    reach(browser, 2)
    browser.until("document.getAnimations().length === 0")
    assert browser.evaluate(f"({FIND_FAULTS})(false)") == []
    browser.click("#review")
    browser.wait_for("#review-panel .caption", "After move 2")
    browser.goto(f"{coached_site.url}/solitaire")
    reach(browser, 2)
    browser.click("#new")
    browser.wait_for("dialog[open]", "New game")


def test_overlapping_rows(browser, site):
    browser.goto(f"{site.url}/solitaire?rules=pyramid&deal=1")
    reach(browser, 0)
    browser.click('[data-place="s"] .slot')
    reach(browser, 1)
    browser.until("document.getAnimations().length === 0")
    assert browser.evaluate(f"({FIND_FAULTS})(false)") == []


def test_ninety_nine(browser, site):
    browser.goto(site.url)
    browser.wait_for("#strength input")
    browser.click('button[value="bots"]')
    browser.until("location.pathname.startsWith('/room/')")
    browser.wait_for("#prompt", "Your turn")
    browser.click("#hint")
    browser.wait_for(".way.best", "%")
    browser.until("document.getAnimations().length === 0")
    assert browser.evaluate(f"({FIND_FAULTS})(false)") == []
    browser.click('#hand [data-card="5S"]')
    browser.wait_for('#log [aria-label="five of spades"]')
    browser.until("document.querySelectorAll('#log li').length > 1")
