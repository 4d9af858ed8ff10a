"""The table on a small phone: its seats, its advice, its company and its house rules."""

import re

from playwright.sync_api import expect

from tests.web.browsing import serious_findings
from tests.web.room_page import SMALL_PHONE, press, seat, take_over, tap_a_card
from tests.web.serving import play_out, start
from tests.web.test_phone_layout import FIND_FAULTS

NAMES = ("Annabelle", "Christopher", "🇹🇼 Mei-ling", "Grandma Rose", "Bartholomew")
SEAT_FAULTS = """seats => seats.flatMap((seat) => {
    const [box, name] = [seat.getBoundingClientRect(), seat.querySelector("bdi")];
    const meets = (other) => other.left < box.right && box.left < other.right
        && other.top < box.bottom && box.top < other.bottom;
    const isSmall = parseFloat(getComputedStyle(name).fontSize) < 12;
    const isMet = seats.some((other) => other !== seat && meets(other.getBoundingClientRect()));
    return isSmall || isMet || name.scrollWidth > name.clientWidth ? [name.textContent] : [];
})"""
WATCH_SUMMONS = """window.summons = [];
    navigator.vibrate = () => summons.push("buzz");
    OscillatorNode.prototype.start = () => summons.push("note");
    OscillatorNode.prototype.stop = () => {};"""


def every_card(effect):
    """Rules under which the low cards, which fill the first hands, all have this effect."""
    return {"cards": dict.fromkeys(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"], effect)}


def faults(page):
    return page.evaluate(FIND_FAULTS, False) + page.locator(".seat").evaluate_all(SEAT_FAULTS)


def test_ten_seats_can_be_read_under_a_hint_whose_tile_plays_the_card(browsers, site):
    room, sockets = site.seat(*NAMES, bots=["keeper"] * 5, pace="slow")
    start(sockets)
    sockets[1].close()
    page = take_over(browsers, site, room, room["token"], **SMALL_PHONE)
    expect(page.locator(".seat .tokens")).to_have_count(10)
    expect(seat(page, "Mei-ling").locator(".avatar")).to_have_text("🇹🇼")
    assert faults(page) == []
    press(page, "Hint")
    expect(page.locator("#message")).to_contain_text("of losing this round")
    risks = page.locator(".risk").all_inner_texts()
    assert len(risks) == 3
    assert "0%" not in risks
    assert faults(page) == serious_findings(page) == []
    move = page.locator(".way.best").get_attribute("data-move")
    page.locator(".way.best").tap()
    assert sockets[2].reach(2)["table"]["plays"][0]["move"] == move


def test_a_skip_and_a_reversal_are_explained(browsers, site):
    rules = every_card({"add": 1, "skip": True, "reverse": True})
    room, sockets = site.seat("Ann", "Bo", "Cy", "Di", house_rules=rules)
    start(sockets)
    page = take_over(browsers, site, room, sockets[3].token, **SMALL_PHONE)
    sockets[0].play_first()
    expect(page.locator("#happened")).to_have_text("Ann 5 Game reverses direction. Di skips a turn")
    expect(page.locator("#happened")).to_be_in_viewport(ratio=1)
    expect(seat(page, "Di")).to_contain_text("Skipped")
    expect(page.get_by_text("Anticlockwise")).to_be_visible()
    assert faults(page) == []


def test_reactions_the_turn_clock_and_a_summons(browsers, site):
    room, sockets = site.seat("Ann", "Bo", turn_seconds=600)
    start(sockets)
    page = take_over(browsers, site, room, sockets[1].token, **SMALL_PHONE)
    page.evaluate(WATCH_SUMMONS)
    press(page, "React")
    press(page, "Good game")
    sockets[0].until(lambda state: state["seats"][1]["reaction"] == "good-game")
    sockets[0].send("react", reaction="ouch")
    expect(seat(page, "Ann")).to_contain_text("Ouch")
    press(page, "Settings")
    for name in ("Sound on your turn", "Vibrate on your turn"):
        page.get_by_role("switch", name=name).check()
    page.keyboard.press("Escape")
    page.evaluate("summons = []")
    expect(seat(page, "Ann").get_by_role("timer")).to_contain_text(" s")
    site.skip(600)
    expect(page.locator("#prompt")).to_contain_text("Your turn · ")
    assert set(page.evaluate("summons")) == {"note", "buzz"}


def test_house_rules_come_from_a_file_or_the_form_and_a_guest_reads_them(browsers, site):
    room, sockets = site.seat("Ann", "Bo", "Cy")
    host = take_over(browsers, site, room, room["token"], **SMALL_PHONE)
    guest = take_over(browsers, site, room, sockets[1].token)

    browsers.forgive_failed_requests()

    def load(text):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text.encode()}
        host.get_by_label("Load a file").set_input_files(file)

    press(host, "House rules")
    load("limt = 50")
    expect(host.get_by_role("dialog")).to_contain_text("Unknown key 'limt'")
    load('\ufeffname = "Nan’s"\r\nbase = "taiwanese"\r\n')
    expect(guest.locator("#lobby")).to_contain_text("House rules: Nan’s")
    press(host, "House rules")
    host.get_by_label("Limit").fill("5")
    press(host, "Play by these rules")
    expect(host.get_by_role("dialog")).to_contain_text("Limit must be from 10 to 999")
    host.get_by_label("Limit").fill("120")
    host.get_by_label("7: amount").fill("±7")
    assert host.evaluate(FIND_FAULTS, False) == serious_findings(host) == []
    press(host, "Play by these rules")
    press(host, "Deal")

    expect(guest.locator("#hand .card")).to_have_count(5)
    press(guest, "Rules and how to play")
    for words in ("at 120 or below", "7Adds or subtracts 7", "A♠Sets the total to 0", "to 120"):
        expect(guest.get_by_role("dialog")).to_contain_text(words)
    guest.keyboard.press("Escape")
    assert faults(host) == []
    host.locator('#hand [data-card="5S"]').tap()
    press(host, "Cy")
    expect(guest.locator("#happened")).to_contain_text("Ann picks Cy")
    expect(guest.locator("#prompt")).to_have_text("Cy to play")


def test_a_knockout_is_told_and_the_game_goes_on(browsers, site):
    rules = {"knockout": True, "limit": 10, "hand_size": 1, "cards": {"5": {"set": 10}}}
    room, sockets = site.seat("Ann", "Bo", "Cy", "Di", house_rules=rules)
    start(sockets)
    page = take_over(browsers, site, room, room["token"], **SMALL_PHONE)
    tap_a_card(page)
    expect(page.locator("#happened")).to_contain_text("Bo cannot play and is out")
    expect(seat(page, "Bo")).to_contain_text("Out")
    expect(page.locator(".tokens")).to_have_count(0)


def test_a_review_steps_through_every_round_and_shows_the_table_at_a_mistake(browsers, site):
    room, [ann] = site.seat("Ann", bots=["keeper"] * 2, house_rules={"limit": 30, "tokens": 9})
    start([ann])
    play_out([ann])
    rounds = ann.ask("review")["rounds"]
    assert len(rounds) == ann.state["table"]["round"] > 12
    page = take_over(browsers, site, room, room["token"], **SMALL_PHONE)
    press(page, "Review")
    review = page.get_by_role("dialog", name="Your plays")
    expect(review.locator(".then")).to_contain_text("Better")
    expect(review).to_contain_text("Each percentage is the chance of losing the round")
    expect(review).not_to_contain_text(re.compile(r"Move \d|\b0%"))
    assert page.evaluate(FIND_FAULTS, False) == []
    first = next(each for each in rounds[1:] if each["costly"])
    review.get_by_label("Round", exact=True).select_option(index=first["number"] - 2)
    press(page, "Next round")
    expect(review).to_contain_text(first["summary"])
    expect(review.locator(".total")).to_have_text(f"Total {first['costly'][0]['total']}")
    shown = review.locator(".cards .card").evaluate_all("all => all.map(c => c.dataset.card)")
    assert shown == first["costly"][0]["hand"]
