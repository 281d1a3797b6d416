"""Real JupyterLab on loopback, driven by Chromium. The browser tests and the benchmarks use it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from jupyter_server.serverapp import list_running_servers
from playwright.sync_api import sync_playwright

SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}
PANEL = "window.jupyterapp.shell.currentWidget"


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def jupyter_lab():
    """Yield a `Lab`. Its notebooks, settings and history live in a temporary folder."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home, token = Path(folder), secrets.token_hex(16)
        (home / "course").mkdir()
        for plugin, values in SETTINGS.items():
            file = home / "settings" / (plugin.replace(":", "/") + ".jupyterlab-settings")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        places = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
        }
        env = os.environ | {name: str(home / place) for name, place in places.items()}
        env |= {"JUPYTER_TOKEN": token, "PYTHONPATH": str(Path(__file__).parents[2])}
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", "--ServerApp.port=0", "--expose-app-in-browser"]
        command += ["--LabApp.extension_manager=readonly"]
        command += ["--ServerApp.jpserver_extensions=lecture_svm.cli.saving=True"]
        with (home / "log").open("wb") as log:
            server = subprocess.Popen(command, cwd=home / "course", env=env, stdout=log, stderr=log)
        try:
            url = wait_until_serving(server, home / "runtime", home / "log")["url"]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=find_chromium())
                yield Lab(browser, url, token, home / "course")
                browser.close()
        finally:
            server.terminate()
            server.wait(60)


def wait_until_serving(server, runtime, log):
    """Jupyter's record of a server, which it writes after logging and before listening."""
    deadline = time.monotonic() + 180
    while server.poll() is None and time.monotonic() < deadline:
        for record in list_running_servers(str(runtime)):
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", record["port"])) == 0:
                    return record
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start:\n" + log.read_text("utf-8", errors="replace"))


class Lab:
    def __init__(self, browser, url, token, root):
        self.browser, self.url, self.token, self.root = browser, url, token, root

    @contextmanager
    def notebook(self, source, *, run=True, width=1400, height=900, dark=False, **context):
        """Open a copy of a notebook file, or a list of code cells, and yield a `Notebook`.

        `context` goes to Playwright: `has_touch=True`, `device_scale_factor=2`.
        """
        name = f"notebook-{secrets.token_hex(3)}"
        if isinstance(source, list):
            content = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, source)))
            content.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(content, self.root / f"{name}.ipynb")
        else:
            shutil.copy(source, self.root / f"{name}.ipynb")
        page = self.browser.new_page(viewport={"width": width, "height": height}, **context)
        page.set_default_timeout(60_000)
        try:
            page.goto(f"{self.url}lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}")
            notebook = Notebook(page)
            notebook.wait_until_idle()
            if dark:
                notebook.command("apputils:change-theme", theme="JupyterLab Dark")
                page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
                page.wait_for_selector("#jupyterlab-splash", state="detached")
            if run:
                notebook.run_all()
            yield notebook
            page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        finally:
            page.context.close()


class Notebook:
    def __init__(self, page):
        self.page = page

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def wait_until_idle(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def run_all(self):
        self.command("notebook:run-all-cells")
        errors = self.page.evaluate(
            f"""{PANEL}.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type === 'error').map(output => output.traceback)"""
        )
        assert not errors, "\n".join(errors[0])

    def evaluate(self, expression):
        """The value in the kernel of a Python expression, which must be fit for JSON."""
        script = f"""async it => (await {PANEL}.sessionContext.session.kernel.requestExecute(
            {{code: '', silent: true, user_expressions: {{it}}}}
        ).done).content.user_expressions.it"""
        wrapped = f"__import__('json').dumps({expression}).encode().hex()"
        reply = self.page.evaluate(script, wrapped)
        assert reply["status"] == "ok", reply
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def wait_for(self, condition):
        deadline = time.monotonic() + 30
        while not self.evaluate(f"bool({condition})"):
            assert time.monotonic() < deadline, condition
            self.page.wait_for_timeout(100)

    def explorer(self, index=0, *, settle=True):
        view = View(self.page, self.page.locator(".lsvm-explorer").nth(index))
        if settle:
            view.settle()
        return view

    @contextmanager
    def commands_taken(self):
        """Note Jupyter's commands and run none. Yields a call that gives the new ones."""
        self.page.evaluate(
            "window.taken = []; jupyterapp.commands.execute = async id => {taken.push(id)}; 0"
        )
        try:
            yield lambda: self.page.evaluate("taken.splice(0)")
        finally:
            self.page.evaluate("delete jupyterapp.commands.execute")


class View:
    """One explorer on the page. Positions are fractions of the picture, with y upwards."""

    def __init__(self, page, root):
        self.page, self.root = page, root
        self.picture = root.locator(".lsvm-picture")
        root.locator(".lsvm-picture[data-frame]").wait_for(state="attached")
        root.scroll_into_view_if_needed()

    @property
    def readout(self):
        return self.root.locator(".lsvm-readout").text_content()

    @property
    def frame(self):
        return int(self.picture.get_attribute("data-frame"))

    def pixels(self):
        return self.picture.evaluate("canvas => canvas.toDataURL()")

    def settle(self):
        """Wait until frames stop coming."""
        seen = None
        while seen != (seen := self.frame):
            self.page.wait_for_timeout(400)

    @contextmanager
    def redrawing(self):
        """Wait, at the end of the block, for what it did to be drawn."""
        before = self.frame
        yield
        self.root.locator(f".lsvm-picture:not([data-frame='{before}'])").wait_for()
        self.settle()

    def control(self, label):
        """The visible control whose label is exactly `label`."""
        label = self.page.get_by_text(label, exact=True)
        return self.root.locator(".widget-inline-hbox:visible").filter(has=label)

    def slide(self, label, fraction):
        """Drag a slider's handle to a fraction of its track."""
        track = self.control(label).locator(".noUi-base")
        self.control(label).locator(".noUi-handle").hover()
        box = track.bounding_box()
        with self.redrawing():
            self.page.mouse.down()
            self.page.mouse.move(box["x"] + fraction * box["width"], box["y"], steps=5)
            self.page.mouse.up()

    def burst(self, label, count):
        """Step a slider to the right `count` times, at 60 steps a second."""
        self.control(label).locator(".noUi-handle").evaluate(
            """async (handle, count) => {
                while (count--) {
                    handle.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
                    await new Promise(resolve => setTimeout(resolve, 16));
                }
            }""",
            count,
        )

    def choose(self, label, option):
        menu = self.control(label).locator("select")
        # Some versions of ipywidgets write an option's spaces as non-breaking ones.
        texts = {t.replace("\xa0", " "): t for t in menu.locator("option").all_text_contents()}
        with self.redrawing():
            menu.select_option(label=texts[option])

    def press(self, label):
        """Press a button, or toggle a checkbox."""
        with self.redrawing():
            self.root.get_by_text(label, exact=True).click()

    def on_page(self, at):
        self.picture.scroll_into_view_if_needed()
        box = self.picture.bounding_box()
        return box["x"] + at[0] * box["width"], box["y"] + (1 - at[1]) * box["height"]

    def click(self, at):
        with self.redrawing():
            self.page.mouse.click(*self.on_page(at))

    def drag(self, start, end, steps=8):
        with self.redrawing():
            self.page.mouse.move(*self.on_page(start))
            self.page.mouse.down()
            self.page.mouse.move(*self.on_page(end), steps=steps)
            self.page.mouse.up()

    def screenshot(self, path):
        self.root.screenshot(path=path)
