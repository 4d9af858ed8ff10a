"""Bringing a position to the browser, and playing along."""

import json

from playwright.sync_api import expect

from kibitz import Card
from tests.solitaire.positions import sample
from tests.web.browsing import PHONE, cut_off, serious_findings, wait_until
from tests.web.solitaire_page import button, pile, reach

UNSEEN = json.loads(sample("klondike-unseen.json"))


def key(within, code):
    return within.locator(f'.pad [aria-label="{Card.parse(code).name}"]')


def tap_out(page, place, cards, fewer_face_down=0):
    page.locator(pile(place)).tap(position={"x": 12, "y": 8})
    for _ in range(fewer_face_down):
        page.locator("#fewer").tap()
    for code in cards:
        key(page, code).tap()


def face_up(page, place):
    cards = page.locator(f"{pile(place)} [data-card]")
    return cards.evaluate_all("all => all.map(each => each.dataset.card)")


def test_a_position_with_unseen_cards_is_tapped_out_and_played_on_a_phone(browsers, coached_site):
    browsers.forgive_failed_requests()
    page = browsers.open(coached_site, **PHONE)
    page.goto("/")
    page.get_by_role("link", name="Your position").tap()
    page.get_by_label("Game").select_option("klondike-3")
    expect(page.locator(f"{pile('t6')} .back")).to_have_count(6)
    for at, (cards, down) in enumerate(zip(UNSEEN["tableau"], UNSEEN["face_down"], strict=True)):
        tap_out(page, f"t{at}", cards[down:], at - down)
    for top in UNSEEN["foundations"]:
        tap_out(page, f"f{top[-1]}", [top])
    tap_out(page, "w", UNSEEN["waste"][-3:])
    for _ in UNSEEN["waste"][:-3]:
        page.locator("#more").tap()
    expect(page.locator(f"{pile('s')} .slot")).to_have_attribute("data-count", "5")
    assert cut_off(page, "#setter button, #toolbar button, select") == []
    assert serious_findings(page) == []

    tap_out(page, "t1", ["8C"])
    page.locator("#play").tap()
    expect(page.locator("#message")).to_contain_text("T1 is out of order: the eight of clubs")
    page.reload()
    tap_out(page, "t1", [])
    page.locator("#remove").tap()
    page.locator("#play").tap()
    expect(page.locator("#deal")).to_have_text("Your position")
    assert face_up(page, "t3") == ["7S", "6H", "5C", "4D"]

    page.locator('#board [data-card="5D"]').tap()
    asking = page.locator("#asking")
    expect(asking).to_contain_text("Which card is on top of T1?")
    assert cut_off(page, "#asking, #asking button") == []
    assert serious_findings(page) == []
    key(asking, "6S").tap(force=True)
    expect(page.locator("#message")).to_have_text("The six of spades is already in T4.")
    key(asking, "8C").tap()
    expect(asking).to_be_hidden()
    page.locator("#undo").tap()
    key(asking, "8H").tap()
    expect(asking).to_be_hidden()
    page.locator("#hint").tap()
    expect(page.locator("#board [data-pointed]").first).to_be_visible()
    page.reload()
    reach(page, 1)
    assert face_up(page, "t1") == ["8H"]


def test_pasted_text_is_mended_and_its_cards_are_named_by_keyboard(browsers, site):
    browsers.forgive_failed_requests()
    page = browsers.open(site)
    page.goto("/solitaire?rules=klondike-3&deal=1")
    page.locator("#new").click()
    page.get_by_role("link", name="Your position").click()
    button(page, "Paste").click()
    board = sample("klondike.board.txt").replace("6D 8H KD", "?? ?? ??")
    page.get_by_label("The position").fill(board.replace("6H", "<b>"))
    button(page, "Play this").click()
    expect(page.get_by_role("alert")).to_contain_text("line 2: 'B' is not a card")
    page.get_by_label("The position").fill(board)
    button(page, "Play this").click()
    expect(page.locator("#deal")).to_have_text("Your position")
    page.keyboard.press("d")
    expect(page.locator("#asking input")).to_be_focused()
    page.keyboard.type("kd, 8h, 6d\n")
    wait_until(page, "asking.hidden && board.contains(document.activeElement)")

    page.locator("#share").click()
    button(page, "Correct a card").click()
    for code in ("KD", "6D"):
        key(page.get_by_role("dialog"), code).click()
    expect(page.locator("#message")).to_contain_text("Corrected")
    assert face_up(page, "w") == ["6D", "8H", "13D"]
