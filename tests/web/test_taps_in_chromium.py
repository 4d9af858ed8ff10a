"""A tap or a key does what it points at, and nothing else."""

from playwright.sync_api import expect

from tests.web.browsing import PHONE, cut_off, middle, slide_finger
from tests.web.solitaire_page import (
    button,
    card,
    draw,
    open_game,
    open_link,
    pile,
    position_with,
    reach,
    shortest_win,
    top_edges,
)


def test_closing_a_dialog_presses_nothing_under_it(browsers, site):
    # On a phone this tall, the buttons show below the dialog.
    page = open_link(browsers, site, **PHONE | {"viewport": {"width": 412, "height": 915}})
    draw(page, 1)
    x, y = middle(button(page, "Restart"))
    button(page, "Settings").tap()
    box = page.get_by_role("dialog").bounding_box()
    assert y > box["y"] + box["height"]
    page.touchscreen.tap(x, y)
    expect(page.get_by_role("dialog")).to_be_hidden()
    draw(page, 2)


def test_the_last_setting_and_close_are_in_reach_on_a_small_phone(browsers, site):
    page = open_link(browsers, site, **PHONE)
    button(page, "Settings").tap()
    last = page.get_by_role("switch").last
    last.tap()
    expect(last).to_be_checked()
    assert cut_off(page, "dialog, dialog .heading button") == []
    button(page, "Close").tap()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_pile_that_cannot_take_the_chosen_card_refuses_it(browsers, site):
    game = shortest_win("klondike-3").replayed(())
    move = next(move for move in game.legal_moves() if move.source.is_tableau)
    other = next(f"t{at}" for at in range(7) if f"t{at}" != move.source and at != 0)
    page = open_game(browsers, site, game)
    page.keyboard.press(other[1])
    page.click(card(game, move))
    expect(page.locator("#message")).to_contain_text("cannot go on the")
    reach(page, 0)
    button(page, "Settings").click()
    expect(page.locator("#message")).to_be_empty()


def test_a_tap_that_slides_is_still_a_tap(browsers, site):
    game, move = position_with(destinations=1)
    page = open_game(browsers, site, game, **PHONE)
    [(x, y)] = top_edges(page, card(game, move))
    slide_finger(page, (x, y), (x + 7, y + 7))
    reach(page, 1)
    button(page, "Undo").tap()
    reach(page, 0)
    page.mouse.move(x, y + 20)
    page.mouse.down()
    page.mouse.move(x + 8, y + 20)
    page.mouse.up()
    reach(page, 1)
    x, y = middle(page.locator(pile("s")))
    slide_finger(page, (x, y), (x - 9, y))
    reach(page, 2)


def card_that_can_leave_a_foundation():
    """A game, and a move from a foundation other than clubs."""
    won = shortest_win("klondike-3")
    game = won.replayed(())
    for played in won.moves:
        game.push(played)
        moves = [move for move in game.legal_moves() if move.source.is_foundation]
        if len(moves) == 1 and moves[0].source != "fC":
            return game, moves[0]
    raise AssertionError


def test_keys_reach_every_foundation_and_undo_names_the_card(browsers, site):
    game, move = card_that_can_leave_a_foundation()
    moved = game.view().leading_card(move)
    page = open_game(browsers, site, game)
    page.keyboard.type(f"f{move.target[1]}")
    reach(page, game.moves_made + 1)
    page.keyboard.press("u")
    expect(page.get_by_role("log")).to_contain_text(f"Undone: the {moved.name} moves from T")
    filled = [
        place for place in ("fC", "fS", "fH", "fD") if page.locator(f"{pile(place)} .card").count()
    ]
    page.keyboard.type("f" * (filled.index(move.source) + 2))
    expect(page.locator("#board [aria-pressed]")).to_have_attribute("aria-label", moved.name)


def test_the_focus_stays_on_the_table_through_a_new_deal(browsers, site):
    page = open_link(browsers, site)
    page.locator(f"{pile('t3')} button.card").focus()
    page.keyboard.press("n")
    page.get_by_role("button", name="Deal", exact=True).press("Enter")
    expect(page.locator("#deal")).to_have_text("Random deal")
    expect(page.locator("#board :focus")).to_be_visible()
