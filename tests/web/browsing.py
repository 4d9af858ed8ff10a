"""What the tests in Chromium share."""

from time import monotonic

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.serving import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


class Browsers:
    def __init__(self, chromium):
        self._chromium, self._contexts = chromium, []
        self._errors, self._forgiven = [], ()

    def open(self, site, **options):
        usual = {"viewport": {"width": 900, "height": 680}, "reduced_motion": "reduce"}
        context = self._chromium.new_context(base_url=site.url, **usual | options)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", lambda said: said.type == "error" and self._errors.append(said.text))
        context.on("weberror", lambda thrown: self._errors.append(str(thrown.error)))
        self._contexts.append(context)
        return context.new_page()

    def forgive_failed_requests(self):
        """Chromium itself logs each request that fails or is refused."""
        self._forgiven = ("Failed to load resource", "WebSocket connection")

    @property
    def errors(self):
        return [said for said in self._errors if not said.startswith(self._forgiven)]

    def close(self):
        for context in self._contexts:
            context.close()


def wait_until(page, condition):
    """Playwright's own `wait_for_function` needs `eval`, which our security policy forbids."""
    script = f"""async (patience) => {{
        const deadline = performance.now() + patience;
        while (!({condition}) && performance.now() < deadline)
            await new Promise((resume) => setTimeout(resume, 5));
        return performance.now() < deadline;
    }}"""
    assert page.evaluate(script, PATIENCE * 1000), f"it never came true that {condition}"


def serious_findings(page):
    # Preloading would copy an imported style sheet into the page, which our policy forbids.
    options = {"resultTypes": ["violations"], "preload": False, "selectors": False}
    options["rules"] = {"region": {"enabled": False}}  # It is slow, and never serious.
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # The whole report is slow to fetch.
    violations = page.evaluate("async how => (await axe.run(how)).violations", options)
    return [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def cut_off(page, selector):
    """Those of these elements that are shown, but not wholly on the screen."""
    return page.locator(selector).evaluate_all(
        """all => all.filter(each => {
            const box = each.getBoundingClientRect();
            return box.left < -1 || box.top < -1
                || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
        }).map(each => each.outerHTML.slice(0, 100))"""
    )


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slide_finger(page, start, end):
    finger = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        touches = [{"x": x, "y": y} for x, y in points]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


class HeldRequests:
    """Keeps a page's requests to these addresses waiting, as a bad network would."""

    def __init__(self, page, addresses):
        self._page, self._held, self._is_holding = page, [], True
        page.route(addresses, self._arrive)

    def _arrive(self, route):
        if self._is_holding:
            self._held.append(route)
        else:
            route.continue_()

    def wait_for(self, requests):
        deadline = monotonic() + PATIENCE
        while len(self._held) < requests:
            assert monotonic() < deadline, "the request was never made"
            self._page.evaluate("0")

    def release(self):
        self._is_holding = False
        while self._held:
            self._held.pop().continue_()
