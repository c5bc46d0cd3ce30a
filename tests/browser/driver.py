"""Uses a page of Loss Atlas as a person would, and reads what it shows."""

import io
import re
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from objectives import CATALOG

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
# The width of a slider's thumb, in pixels.
THUMB = 16

# On a busy machine the server's slow work gets little of the processor, and no test is about speed.
TIMEOUT_MS = 90_000
expect.set_options(timeout=TIMEOUT_MS)


def numbers(text):
    """The numbers in a read-out, which writes them like −2.5×10⁻⁷."""
    text = re.sub("10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "1e", text).replace("×1e", "e")
    text = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")).replace("∞", "inf")
    return [float(found) for found in re.findall(r"-?(?:inf|\d+\.?\d*(?:e-?\d+)?)", text)]


def changed_share(one, other):
    """The share of pixels that differ visibly between two pictures."""
    return (np.abs(one - other).max(axis=-1) > 12).mean()


def one_pixel_share(picture):
    """The least share of pixels that moving a picture by one pixel changes."""
    return min(changed_share(np.roll(picture, 1, axis), picture) for axis in (0, 1))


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
        """Wait until no edit is pending and Plotly has drawn."""
        self.page.wait_for_function("() => document.body.dataset.state === 'rest'")

    def follow(self, name):
        """Follow a link to another page."""
        with self.page.expect_navigation():
            self.page.get_by_role("link").get_by_text(name, exact=True).click()
        self.rest()

    def control(self, label):
        """A button, an option or a switch, by the words on it."""
        controls = self.page.locator("button, .option, .switch")
        return controls.filter(has_text=re.compile(f"^{re.escape(label)}$"), visible=True)

    def tick(self, label):
        """The radio button or checkbox of an option or a switch."""
        return self.control(label).locator("input")

    def press(self, label):
        """On Explore, an objective's short name chooses it from the menu."""
        menu = self.page.locator("#more-objectives")
        keys = {objective.short_name: key for key, objective in CATALOG.items()}
        if label in keys and menu.count():
            menu.select_option(keys[label])
        else:
            self.control(label).click()
        self.rest()

    def press_named(self, name):
        """Press a button that shows only a sign."""
        self.page.get_by_label(name, exact=True).click()
        self.rest()

    def wait_out_double_click(self):
        """A button that removes something ignores a sooner second press in the same place."""
        self.page.wait_for_timeout(600)

    def type(self, key, text):
        self.box(key).fill(text)
        self.box(key).press("Enter")
        self.rest()

    def choose(self, key, value):
        """Pick from a list."""
        self.page.locator(f'select[name="{key}"]').select_option(value)
        self.rest()

    def upload(self, content, name="table.csv"):
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        with self.page.expect_request("**/_dash-update-component*"):
            self.page.locator("input[type=file]").set_input_files(file)
        self.rest()

    def step(self, key, arrow):
        """Move a slider with the keyboard."""
        before = self.box(key).input_value()
        self.slider(key).press(arrow)
        expect(self.box(key)).not_to_have_value(before)
        self.rest()

    def grab(self, key):
        self.slider(key).scroll_into_view_if_needed()
        self.page.mouse.move(*self.thumb(key))
        self.page.mouse.down()

    def slide(self, key, value):
        """Move a grabbed thumb to the stop with this value, and wait for its frame."""
        self.page.mouse.move(*self.thumb(key, value))
        # Both must hold at once. The box shows the thumb's value while there is no frame at all,
        # and a neighbour's value while that neighbour's frame stands in.
        self.page.wait_for_function(
            "([box, text]) => box.value === text && !document.body.classList.contains('behind')",
            arg=[self.box(key).element_handle(), f"{value:g}"],
        )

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
        before = self.page.url
        self.page.mouse.move(*self.pixel(plot, corner))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(plot, opposite), steps=4)
        self.page.mouse.up()
        self.page.mouse.move(0, 0)
        expect(self.page).not_to_have_url(before)
        self.rest()

    # Reading

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def box(self, key):
        return self.page.locator(f'[id="box-{key}"]')

    def slider(self, key):
        return self.page.locator(f'[data-slider="{key}"]')

    def stops(self, key):
        return [float(stop) for stop in self.slider(key).get_attribute("data-stops").split()]

    def assert_slider_at(self, key, value):
        """The box, the thumb and a screen reader agree. A thumb rests on the nearest stop."""
        nearest = np.abs(np.subtract(self.stops(key), float(value))).argmin()
        expect(self.box(key)).to_have_value(str(value))
        expect(self.slider(key)).to_have_attribute("aria-valuetext", str(value))
        expect(self.slider(key)).to_have_value(str(nearest))

    def thumb(self, key, value=None):
        """Where on screen a slider's thumb is, or would be at `value`."""
        slider, stops = self.slider(key), self.stops(key)
        stop = int(slider.input_value()) if value is None else stops.index(value)
        track = slider.bounding_box()
        inset = THUMB / 2 + slider.evaluate("s => parseFloat(getComputedStyle(s).paddingLeft)")
        across = inset + (track["width"] - 2 * inset) * stop / (len(stops) - 1)
        return track["x"] + across, track["y"] + track["height"] / 2

    def slot(self, name):
        return self.page.locator(f'[data-text="{name}"]')

    def plot(self, name):
        return self.page.locator(f'[data-plot="{name}"]')

    def layer(self, plot, depth):
        """The SVG that stands in for a plot's background, frame or foreground in a drag."""
        return self.page.locator(f'[data-{depth}="{plot}"]')

    def graph(self, plot):
        return self.plot(plot).locator(".graph")

    def pin(self, plot, key):
        return self.plot(plot).locator(f'[data-pin="{key}"]')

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
        """As much of a descent's path as is drawn, and the point that it has reached."""
        whole, reached = self.graph(plot).evaluate(
            """({_fullData: traces}) => [
                traces.findLast((trace) => trace.line?.width === 1 && trace.line.dash !== "solid")
                    ?? traces.findLast((trace) => trace.line?.width === 2.5),
                traces.findLast((trace) => trace.marker?.size === 12),
            ].map((trace) => trace && [[...trace.x], [...trace.y]])"""
        )
        whole = np.transpose(whole)
        if self.box("step").input_value() == "0":  # No dot is drawn before the first step.
            return whole, whole[0]
        return whole, np.concatenate(reached)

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
        self.plot(plot).scroll_into_view_if_needed()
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
        clip = self.plot(plot).bounding_box()
        png = self.page.screenshot(clip=clip, animations="disabled")
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)
