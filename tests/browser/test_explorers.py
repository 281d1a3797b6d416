"""The explorers in real JupyterLab, under a mouse, a finger and a keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL

SETUP = """
import lecture_svm as ls
from lecture_svm import explore
from tests.explore.gestures import to_figure
X, y = [[0, 0], [0, 2], [3, 0], [3, 2]], [-1, -1, 1, 1]
"""
SQUARE = "e = explore.svm(X, y, kernel=ls.Linear(), C=None); e"


def at(notebook, x, y):
    return notebook.evaluate(f"to_figure(e, ({x}, {y}))")


def test_sliders_menus_and_switches(lab):
    cells = [SETUP, "e = explore.svm(kernel=ls.Gaussian(0.4321), C=3e7); e"]
    with lab.notebook(cells, width=1024, dark=True) as notebook:
        view = notebook.explorer()
        assert notebook.evaluate("[e.result.C, e.result.kernel.sigma]") == [3e7, 0.4321]
        with view.redrawing():
            notebook.evaluate("setattr(e.controls['C'], 'value', 3.0)")
        assert notebook.evaluate("e.result.C") == 3.0  # the browser has not rounded it
        assert view.control("C").locator(".widget-readout").text_content() == "3.00"

        number = view.control("C").locator(".widget-readout")
        for text, value in ("0,5", 0.5), ("1e99", 0.5), ("3.14159", 3.14159):
            with view.redrawing():
                number.fill(text)
                number.press("Enter")
            assert notebook.evaluate("e['C']") == value
            assert ("stays as it was" in view.readout) == (text == "1e99")
        number.click()  # neither leaving the rounded readout nor a click on the handle is a move
        view.control("C").locator(".noUi-handle").click()
        view.settle()
        assert (notebook.evaluate("e['C']"), number.text_content()) == (3.14159, "3.14")
        number.fill("3")
        number.blur()
        notebook.wait_for("e['C'] == 3")

        readout, pixels = view.readout, view.pixels()
        view.slide("Width σ", 0.8)
        assert view.readout == notebook.evaluate("e.readout") != readout
        assert view.pixels() != pixels
        assert view.readout.split("\n")[0] in view.picture.get_attribute("aria-label")

        view.choose("Kernel", "polynomial")
        assert view.control("Degree").count() == 1
        assert view.control("Width σ").count() == 0
        box = view.root.bounding_box()
        view.choose("Kernel", "linear")
        view.press("Hard margin")
        assert view.readout.startswith("Not separable")
        assert view.root.bounding_box()["height"] == box["height"]
        assert view.root.evaluate("root => root.scrollWidth <= root.clientWidth")
        view.choose("Data", "penguins")
        assert view.readout.startswith("Margin 0.994")
        assert notebook.evaluate("[e['C'], e['sigma']]") == [3.0, 8.0]


def test_mouse(lab):
    with lab.notebook([SETUP, SQUARE]) as notebook:
        view, page = notebook.explorer(), notebook.page
        pixels = view.pixels()
        page.mouse.move(*view.on_page(at(notebook, 0, 0)))
        page.mouse.down()
        with view.redrawing():
            page.mouse.move(*view.on_page(at(notebook, 1, 1)), steps=10)
        assert view.pixels() != pixels  # before the button is released
        assert notebook.evaluate("e.result.margin") == pytest.approx(1, abs=0.02)
        page.mouse.up()
        view.press("Undo")
        assert view.readout.startswith("Margin 1.5 ")

        view.press("adds ▲")
        view.click(at(notebook, 2, 1))
        view.press("flips")
        view.click(at(notebook, 3, 0))
        view.press("removes")
        view.click(at(notebook, 0, 2))
        assert notebook.evaluate("e.result.y.tolist()") == [-1, -1, 1, 1]
        X = notebook.evaluate("e.result.X.tolist()")
        np.testing.assert_allclose(X, [[0, 0], [3, 0], [3, 2], [2, 1]], atol=0.02)
        view.press("Reset")
        assert view.readout.startswith("Margin 1.5 ")


def test_touch_on_a_sharp_screen(lab):
    with lab.notebook([SETUP, SQUARE], has_touch=True, device_scale_factor=2) as notebook:
        view, page = notebook.explorer(), notebook.page
        expect(view.picture).to_have_attribute("width", "1400")
        device = page.context.new_cdp_session(page)
        steps = [("Start", 3, 2), ("Move", 2.7, 1.5), ("Move", 2.3, 1.2), ("Move", 2, 1)]
        with view.redrawing():
            for kind, *point in steps:
                x, y = view.on_page(at(notebook, *point))
                touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
                device.send("Input.dispatchTouchEvent", touch)
            device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert notebook.evaluate("e.result.margin") == pytest.approx(1, abs=0.02)
        with view.redrawing():
            page.touchscreen.tap(*view.on_page(at(notebook, 1, 1)))
        assert notebook.evaluate("e.result.y.tolist()") == [-1, -1, 1, 1, -1]


def test_keyboard(lab):
    with lab.notebook([SETUP, SQUARE]) as notebook:
        view = notebook.explorer()
        view.root.get_by_role("application").focus()

        def press(*keys):
            with view.redrawing():
                for key in keys:
                    notebook.page.keyboard.press(key)
            return notebook.evaluate("[e.result.X.tolist(), e.result.y.tolist()]")

        X, _ = press("n", "Space", *["ArrowRight"] * 5, "Space")
        assert X[0] == pytest.approx([0.4, 0], abs=0.1)
        assert press("n", "f")[1] == [-1, 1, 1, 1]
        assert press("Delete")[1] == [-1, 1, 1]
        assert press("+", "ArrowDown", "ArrowDown", "Enter")[1] == [-1, 1, 1, 1, -1]
        assert press("d", "d", "x", *"uuuu", "Control+z") == [
            [[0, 0], [0, 2], [3, 0], [3, 2]],
            [-1, -1, 1, 1],
        ]
        assert notebook.page.locator(".jp-Cell").count() == 2  # JupyterLab saw none of those keys


def test_a_burst_leaves_no_backlog_and_loses_no_click(lab):
    slow = "import time\nfor w in e.controls['C'], e._canvas:\n"
    slow += "    w.observe(lambda _: time.sleep(0.2), ['value', 'events'])"
    with lab.notebook([SETUP, "e = explore.svm(X, y, C=0.01); e", slow]) as notebook:
        view, page = notebook.explorer(), notebook.page
        first = view.frame
        with view.redrawing():
            view.burst("C", 60)
        expect(view.control("C").locator(".widget-readout")).to_have_text("10.0")
        notebook.wait_for("abs(e.result.C - 10) < 1e-6")
        view.settle()
        assert view.readout == notebook.evaluate("e.readout")
        assert view.frame - first < 30

        for point in [view.on_page(at(notebook, x, 1)) for x in (0.5, 1, 1.5, 2, 2.5)]:
            page.mouse.click(*point)
        notebook.wait_for("len(e.result.y) == 9")


def test_the_kernel_shows_as_busy_while_a_frame_is_slow(lab):
    cell = """
import time, ipywidgets
from lecture_svm import explore, plot
wait = ipywidgets.IntSlider(description="Wait")
explore.Explorer(lambda e: time.sleep(1.5 * e["wait"]), plot.panels()[0], {"wait": wait})
"""
    with lab.notebook([cell]) as notebook:
        view, page = notebook.explorer(), notebook.page
        changed = f"{PANEL}.sessionContext.statusChanged"
        page.evaluate(f"window.seen = []; {changed}.connect((_, status) => seen.push(status))")
        handle = view.control("Wait").locator(".noUi-handle")
        with view.redrawing():
            handle.press("ArrowRight")
        assert page.evaluate("seen") == ["busy", "idle"]


def test_upload(lab, tmp_path):
    table = "<b>size</b>;$cost$;age;kind\n1,5;2;9;a&b\n2,5;1;8;a&b\n5;?;3;c\n6;7;2;c\n7;6;1;c\n"
    with lab.notebook([SETUP, SQUARE]) as notebook:
        view = notebook.explorer()

        def upload(content):
            (tmp_path / "a.csv").write_bytes(content)
            with notebook.page.expect_file_chooser() as chooser:
                view.root.get_by_text("Upload a table…").click()
            with view.redrawing():
                chooser.value.set_files(tmp_path / "a.csv")

        upload(b"1,2,a\n" * 6_000_000)
        assert "too large to upload: 36.0 MB" in view.readout
        upload(b"")
        assert "no table" in view.readout
        upload(table.encode("utf-16"))
        assert notebook.evaluate("e.result.X.tolist()") == [[1.5, 2], [2.5, 1], [6, 7], [7, 6]]
        expect(view.root).to_contain_text("Dropped 1 row of 5 with a missing value in '$cost$'")
        view.choose("Up", "age")
        view.choose("Positive ▲", "a&b")
        assert notebook.evaluate("e.result.y.tolist()") == [1, 1, -1, -1, -1]
        assert notebook.evaluate("e.figure.axes[0].get_xlabel()") == "<b>size</b>"


def test_two_views_an_error_and_a_restarted_kernel(lab):
    with lab.notebook([SETUP, SQUARE, "e"]) as notebook:
        one, two = notebook.explorer(0), notebook.explorer(1)
        one.click(at(notebook, 1, 1))
        two.click(at(notebook, 2, 1))
        assert notebook.evaluate("len(e.result.y)") == 6
        assert one.pixels() == two.pixels()

        with two.redrawing():
            notebook.evaluate("[setattr(e, '_draw', lambda _: 1 / 0), e.redraw()]")
        assert "ZeroDivisionError" in two.readout

        banner = two.root.locator(".lsvm-notice")
        notebook.evaluate("setattr(e, '_draw', lambda _: __import__('time').sleep(6))")
        two.root.get_by_text("Reset").click()
        expect(banner).to_contain_text("stop button", timeout=30_000)
        expect(banner).to_be_empty(timeout=30_000)

        # As a second tab would: this page is not told.
        kernel = notebook.page.evaluate(f"{PANEL}.sessionContext.session.kernel.id")
        notebook.page.request.post(f"{lab.url}api/kernels/{kernel}/restart?token={lab.token}")
        two.root.get_by_text("Reset").click()
        expect(banner).to_contain_text("Run All Cells", timeout=30_000)


def test_a_click_at_the_left_edge_reaches_the_picture(lab):
    with lab.notebook([SETUP, "e = explore.hypothesis_class(); e"]) as notebook:
        view = notebook.explorer()
        view.click(at(notebook, -0.2, 0))  # where other outputs have their prompt
        assert "Opt (2)" in view.readout
