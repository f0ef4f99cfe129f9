#!/usr/bin/env python3
"""Drives the page of `weft plan --html` in headless Chromium, with real mouse and key events.

usage: check_report.py WEFT [SCREENSHOT_FOLDER]

The browser is $CHROMIUM, or `chromium` on the PATH.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FRAMES = Path(__file__).resolve().parent.parent / "frames"
HOSTILE_NAMES = [
    "</script><script>window.hacked = 1</script>",
    '"><img src=x onerror="window.hacked = 1">',
    "<!--<script>",
    "${window.hacked = 1}`'\\",
    "{{plan}} &amp; __proto__",
    "影 \u2028 😀 " + "long" * 100,
]


class Browser:
    """One tab, driven over the DevTools pipe."""

    def __init__(self, profile: Path) -> None:
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--remote-debugging-pipe",
            "--window-size=1440,1200",
            f"--user-data-dir={profile}",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        # Chromium reads commands from descriptor 3 and answers on 4.
        launch = 'exec timeout 120 "$@" 3<&0 4>&1 >/dev/null 2>&1'
        self.process = subprocess.Popen(
            ["sh", "-c", launch, "sh", os.environ.get("CHROMIUM", "chromium"), *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread = b""
        self.events: list[Any] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.wait()

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            data = self.process.stdout.read(1 << 16)
            assert data, "Chromium is missing, crashed or ran out of time"
            self.unread += data
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        command = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while "id" not in (message := self.receive()):
            self.events.append(message)
        assert "result" in message, message
        return message["result"]

    def events_of(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path) -> None:
        self.events = []
        self.call("Page.navigate", url=page.as_uri())
        while not self.events_of("Page.loadEventFired"):
            self.events.append(self.receive())

    def value(self, expression: str) -> Any:
        """Evaluates after the page has next been drawn."""
        drawn = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
        answer = self.call(
            "Runtime.evaluate",
            expression=f"{drawn}.then(() => {expression})",
            awaitPromise=True,
            returnByValue=True,
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def text(self, selector: str) -> str:
        return str(self.value(f"document.querySelector('{selector}').textContent"))

    def count(self, selector: str) -> int:
        return int(self.value(f"document.querySelectorAll('{selector}').length"))

    def box(self, selector: str) -> Any:
        node = f"document.querySelector('{selector}')"
        self.value(f"{node}.scrollIntoView({{block: 'nearest'}})")
        return self.value(f"{node}.getBoundingClientRect().toJSON()")

    def drag(self, x: float, y: float, distance: float) -> None:
        for kind, at in (
            ("Pressed", x),
            ("Moved", x + distance),
            ("Released", x + distance),
        ):
            event = {"x": at, "y": y, "button": "left", "clickCount": 1}
            self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", **event)

    def click(self, selector: str) -> None:
        box = self.box(selector)
        self.drag(box["x"] + 5, box["y"] + 5, 0)

    def click_in_map(self, resource: str) -> None:
        found = f"plan.resources.find(r => r.name === {json.dumps(resource)})"
        canvas, box = self.box("#map"), self.value(f"map.resourceBox({found})")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.drag(canvas["x"] + x, canvas["y"] + y, 0)


def chain(names: list[str]) -> dict[str, Any]:
    """Each pass reads the last one's buffer and writes its own, of the same name."""
    passes = []
    for index, name in enumerate(names):
        uses = [{"resource": name, "access": "storage_write"}]
        uses += (
            [{"resource": names[index - 1], "access": "storage_read"}] if index else []
        )
        keep = index == len(names) - 2
        passes.append({"name": name, "kind": "compute", "keep": keep, "uses": uses})
    resources = [{"name": name, "kind": "buffer", "size": 4096} for name in names]
    return {"name": "".join(names[:2]), "resources": resources, "passes": passes}


def check_explanations(browser: Browser) -> None:
    assert browser.count(".steps button") == 64
    assert browser.count(".batch.compute") > 0
    assert "waits for batch" in browser.text("#batches")
    assert "cascades64.0 MiB" in browser.text("#peak")
    assert "no live pass reads what it writes to 'debug_view'" in browser.text(
        "#culled"
    )
    browser.click(".batch:nth-child(2) summary")
    assert "from " in browser.text(".batch .barrier code")
    assert browser.count(".batch .reason") > 0
    browser.click_in_map("cascades")
    assert browser.text("#inspector h2") == "cascades"
    browser.click("#inspector .row button")
    assert "raster pass, batch" in browser.text("#inspector")
    painted = (
        "map.pen.getImageData(0, 0, map.width, map.height).data.filter(Boolean).length"
    )
    assert browser.value(painted) > 100_000


def check_names_stay_text(browser: Browser) -> None:
    chips = "[...document.querySelectorAll('#batches .steps button')].map(b => b.textContent)"
    assert browser.value(chips) == HOSTILE_NAMES
    assert browser.text("h1") == "".join(HOSTILE_NAMES[:2])
    for name in HOSTILE_NAMES:
        browser.click_in_map(name)
        assert browser.text("#inspector h2") == name
    browser.value("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert HOSTILE_NAMES[1] in browser.text("#batches")
    assert browser.value("window.hacked") is None
    assert browser.count("img, script") == 2
    assert browser.value("document.body.scrollWidth <= innerWidth")


def check_large_frame(browser: Browser) -> None:
    assert browser.count(".batch") == 1000
    browser.click("#batches .more")
    assert browser.count(".batch") == 1200
    browser.click("#search")
    browser.call("Input.insertText", text="STEP 777")
    assert browser.count(".batch") == 2
    for _ in range(6):
        browser.click("#zoom-in")
    start, span = browser.value("[map.start, map.span]")
    assert start <= 777 < start + span < 800
    canvas = browser.box("#map")
    browser.drag(canvas["x"] + 500, canvas["y"] + 100, 200)
    assert browser.value("map.start") < start
    browser.click_in_map("step 777")
    assert browser.text("#inspector h2") == "step 777"


def check_empty_frame(browser: Browser) -> None:
    assert "no transient memory" in browser.text("#peak")


def main(weft: str, screenshots: str = "") -> None:
    cases = {
        check_explanations: json.loads((FRAMES / "deferred-async.json").read_bytes()),
        check_names_stay_text: chain([*HOSTILE_NAMES, "<b>culled"]),
        check_large_frame: chain([f"step {index}" for index in range(1201)]),
        check_empty_frame: chain([]),
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        browser = Browser(Path(scratch, "profile"))
        try:
            for check, frame in cases.items():
                page = Path(scratch, f"{check.__name__}.html")
                command = [weft, "plan", "/dev/stdin", "--html", str(page)]
                text = json.dumps(frame).encode()
                subprocess.run(
                    command, input=text, stdout=subprocess.DEVNULL, check=True
                )
                browser.open(page)
                check(browser)
                assert len(browser.events_of("Network.requestWillBeSent")) == 1
                assert not browser.events_of("Runtime.exceptionThrown"), browser.events
                assert not browser.events_of("Log.entryAdded"), browser.events
                if screenshots:
                    picture = base64.b64decode(
                        browser.call("Page.captureScreenshot")["data"]
                    )
                    Path(screenshots, f"{check.__name__}.png").write_bytes(picture)
        finally:
            browser.close()
    print(f"report page: {len(cases)} checks passed")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
