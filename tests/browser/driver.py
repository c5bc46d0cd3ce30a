"""Uses a page of Loss Atlas as a person would, and reads what it shows."""

import io
import re
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from PIL import Image
from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

# A busy machine may be slow, and no test is about speed.
expect.set_options(timeout=30_000)


def numbers(text):
    """The numbers in a read-out, which writes them like −2.5×10⁻⁷."""
    text = re.sub("10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "1e", text).replace("×1e", "e")
    text = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")).replace("∞", "inf")
    return [float(found) for found in re.findall(r"-?(?:inf|\d+\.?\d*(?:e-?\d+)?)", text)]


def changed_share(one, other):
    """The share of pixels that differ visibly between two pictures."""
    return (np.abs(one - other).max(axis=-1) > 12).mean()


class Driver:
    """Each action returns once the page has caught up with it."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.errors, self.requests = [], []
        self.notices, self.connection = page.locator("#notices"), page.locator("#connection")
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))

    def forgive(self, pattern):
        """Forget the errors that a test has caused on purpose."""
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    # Acting

    def open(self, link="", address=None):
        self.address = address or self.address
        self.page.goto(self.address + link)
        self.rest()

    def rest(self):
        """Wait until no edit is pending, Plotly has drawn, and the controls show their values."""
        self.page.wait_for_function(
            "() => document.body.dataset.state === 'rest' && !waitingValues.size"
        )

    def follow(self, name):
        """Follow a link to another page."""
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name, exact=True).click()
        self.rest()

    def control(self, label):
        return self.page.locator("button").get_by_text(label, exact=True)

    def press(self, label):
        self.control(label).click()
        self.rest()

    def press_named(self, name):
        """Press a button that shows only a sign."""
        self.page.get_by_label(name, exact=True).click()
        self.rest()

    def type(self, key, text):
        self.box(key).fill(text)
        self.box(key).press("Enter")
        self.rest()

    def step(self, key, arrow):
        """Move a slider with the keyboard."""
        before = self.box(key).input_value()
        self.thumb(key).press(arrow)
        expect(self.box(key)).not_to_have_value(before)
        self.rest()

    def grab(self, key):
        self.thumb(key).hover()
        self.page.mouse.down()

    def slide(self, key, value, rung=None):
        """Move a grabbed thumb, and wait for its frame. Uneven stops are found by their `rung`."""
        thumb = self.thumb(key)
        low, high = (float(thumb.get_attribute(f"aria-value{end}")) for end in ("min", "max"))
        track = self.page.locator(f'[data-slider="{key}"] .dash-slider-root').bounding_box()
        across = track["width"] * ((value if rung is None else rung) - low) / (high - low)
        self.page.mouse.move(track["x"] + across, track["y"] + track["height"] / 2)
        expect(self.box(key)).to_have_value(f"{value:g}")
        self.page.wait_for_function("() => !document.body.classList.contains('behind')")

    def release(self):
        self.page.mouse.up()
        self.rest()

    def drag(self, key, value):
        self.grab(key)
        self.slide(key, value)
        self.release()

    def click(self, plot, point):
        self.page.mouse.click(*self.pixel(plot, point))
        self.rest()

    def tap(self, plot, point):
        before = self.page.url
        self.page.touchscreen.tap(*self.pixel(plot, point))
        expect(self.page).not_to_have_url(before)
        self.rest()

    def touch(self, kind, *pixels):
        """One event of a finger's movement: touchStart, touchMove, touchEnd or touchCancel."""
        points = [{"x": x, "y": y} for x, y in pixels]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def zoom(self, plot, corner, opposite):
        before = self.ranges(plot)
        self.page.mouse.move(*self.pixel(plot, corner))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(plot, opposite), steps=4)
        self.page.mouse.up()
        self.page.mouse.move(0, 0)
        self.page.wait_for_function(
            "([graph, left]) => graph._fullLayout.xaxis.range[0] !== left",
            arg=[self.graph(plot).element_handle(), before[0][0]],
        )

    # Reading

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def box(self, key):
        return self.page.locator(f'[data-box="{key}"] input')

    def thumb(self, key):
        return self.page.locator(f'[data-slider="{key}"] [role=slider]')

    def slot(self, name):
        return self.page.locator(f'[data-slot="{name}"]')

    def graph(self, plot):
        return self.page.locator(f'[data-plot="{plot}"] .js-plotly-plot')

    def trace(self, plot, **wanted):
        """The x, y and z of the first trace with these attributes, as Plotly has decoded them."""
        arrays = self.graph(plot).evaluate(
            """(graph, wanted) => {
                const fits = (trace) => Object.keys(wanted).every((k) => trace[k] === wanted[k]);
                const { x, y, z = [] } = graph._fullData.find(fits);
                const rows = z.map((row) => row.join());
                return [x.join(), y.join(), rows];
            }""",
            wanted,
        )
        x, y, *z = (np.array(row.split(","), float) for row in [*arrays[:2], *arrays[2]])
        return x, y, np.array(z)

    def path(self, plot):
        """A descent's whole path, and the point that it has reached."""
        whole = np.transpose(self.trace(plot, uid=f"action{plot}-0")[:2])
        if self.box("step").input_value() == "0":  # No dot is drawn before the first step.
            return whole, whole[0]
        return whole, np.concatenate(self.trace(plot, uid=f"action{plot}-4")[:2])

    def memory(self):
        """Bytes, nodes and listeners that outlive a garbage collection."""
        self.devtools.send("HeapProfiler.collectGarbage")
        heap = self.devtools.send("Runtime.getHeapUsage")
        counts = self.devtools.send("Memory.getDOMCounters")
        held = heap["usedSize"] + heap["backingStorageSize"]
        return held, counts["nodes"], counts["jsEventListeners"]

    def ranges(self, plot):
        return self.graph(plot).evaluate("({_fullLayout: l}) => [l.xaxis.range, l.yaxis.range]")

    def area(self, plot):
        """The rectangle between a plot's axes, scrolled into view."""
        self.graph(plot).scroll_into_view_if_needed()
        return self.graph(plot).locator(".nsewdrag").bounding_box()

    def pixel(self, plot, point):
        """Where a point belongs on screen, if x runs right and y runs up."""
        area, ((left, right), (bottom, top)) = self.area(plot), self.ranges(plot)
        return (
            area["x"] + area["width"] * (point[0] - left) / (right - left),
            area["y"] + area["height"] * (top - point[1]) / (top - bottom),
        )

    def picture(self, plot):
        """A plot's pixels, with its colour bar and whatever layers lie over it."""
        clip = self.graph(plot).bounding_box()
        png = self.page.screenshot(clip=clip, animations="disabled")
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)
