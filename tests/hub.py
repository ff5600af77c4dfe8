"""A JupyterHub on loopback, set up by the manual's recipe, and students who use it over HTTP."""

import json
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests
import websocket
from nbformat.v4 import output_from_msg

RECIPE = Path(__file__).resolve().parents[1] / "docs/hub.md"
LOOPBACK = """
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.Spawner.args = ["--allow-root"]
c.Spawner.http_timeout = c.Spawner.start_timeout = 180
"""


def until(condition, seconds=180, pause=0.2):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(pause)
    return result


class Hub:
    def __init__(self, folder):
        probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]
        ports = [probe.getsockname()[1] for probe in probes]
        for probe in probes:
            probe.close()
        self.address, self.password = f"http://127.0.0.1:{ports[0]}", secrets.token_hex(16)
        self.homes, self.log = folder / "homes", folder / "hub.log"
        (recipe,) = re.findall(r"```python\n(.*?)```", RECIPE.read_text("utf-8"), re.S)
        (folder / "jupyterhub_config.py").write_text(
            recipe.replace("/opt/rosalab", sys.prefix)
            + LOOPBACK.format(*ports, password=self.password, homes=str(self.homes))
        )
        with self.log.open("w") as log:
            command = [sys.executable, "-m", "jupyterhub"]
            self.process = psutil.Popen(command, cwd=folder, stdout=log, stderr=subprocess.STDOUT)

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.ConnectionError), browser_session() as session:
            return session.get(f"{self.address}/hub/health").ok

    def stop(self):
        children = self.process.children(recursive=True)
        self.process.terminate()
        for process in psutil.wait_procs([self.process, *children], 30)[1]:
            process.kill()
        self.process.wait()


@contextmanager
def running_hub(folder):
    hub = Hub(folder)
    try:
        until(hub.answers)
        yield hub
    finally:
        hub.stop()


def browser_session():
    session = requests.Session()
    session.trust_env = False  # no proxy
    session.headers["Connection"] = "close"
    return session


class Student:
    """Asks the hub for what a student's browser would."""

    def __init__(self, hub, name):
        self.hub, self.name, self.session = hub, name, browser_session()
        self.server = f"{hub.address}/user/{name}"
        self.session.get(f"{hub.address}/hub/login")
        form = {"username": name, "password": hub.password, "_xsrf": self.xsrf("/hub/")}
        self.session.post(f"{hub.address}/hub/login", form)
        until(lambda: self.session.get(f"{self.server}/lab").url.startswith(self.server), pause=2)

    def xsrf(self, path):
        return self.session.cookies.get("_xsrf", path=path)

    def ask(self, method, path, body=None):
        headers = {"X-XSRFToken": self.xsrf(f"/user/{self.name}/")}
        reply = self.session.request(method, f"{self.server}/{path}", json=body, headers=headers)
        assert reply.ok, reply.text
        return reply

    def follow(self, link):
        """Pull as the link's page does, and return the path of the notebook that it then opens."""
        page = self.session.get(link)
        assert page.url.startswith(f"{self.server}/git-pull?"), page.url
        events = self.ask("GET", "git-pull/api?" + page.url.partition("?")[2]).text
        assert '"phase": "finished"' in events, events
        return re.search(r'lab/tree/([^"]+\.ipynb)', page.text)[1]

    def open(self, path):
        return self.ask("GET", f"api/contents/{path}").json()["content"]

    def save(self, path, notebook):
        self.ask("PUT", f"api/contents/{path}", {"type": "notebook", "content": notebook})

    def kernel(self, path):
        """The notebook's kernel, which ends with the hub."""
        request = {"path": path, "type": "notebook", "kernel": {"name": "python3"}}
        session = self.ask("POST", "api/sessions", request).json()
        address = f"{self.server}/api/kernels/{session['kernel']['id']}/channels"
        cookies = self.session.prepare_request(requests.Request("GET", address)).headers["Cookie"]
        channel = websocket.create_connection(
            address.replace("http", "ws", 1) + f"?_xsrf={self.xsrf(f'/user/{self.name}/')}",
            timeout=180,
            cookie=cookies,
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,
        )
        return Kernel(channel)


class Kernel:
    def __init__(self, channel):
        self.channel, self.session = channel, secrets.token_hex(8)

    def send(self, kind, content):
        """Send a message, and return all that the kernel says until it has dealt with it."""
        header = {"msg_id": secrets.token_hex(8), "msg_type": kind, "session": self.session}
        header |= {"username": "", "version": "5.3", "date": ""}
        parts = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self.channel.send(json.dumps(parts | {"channel": "shell"}))
        replies = []
        while True:
            reply = self.receive()
            if reply["parent_header"].get("msg_id") == header["msg_id"]:
                if reply["content"].get("execution_state") == "idle":
                    return replies
                replies.append(reply)

    def receive(self):
        data = self.channel.recv()
        if isinstance(data, bytes):  # a count of parts and their offsets, then JSON and buffers
            count, start, end = (int.from_bytes(data[i : i + 4]) for i in (0, 4, 8))
            data = data[start : end if count > 1 else None]
        return json.loads(data)

    def run_all(self, notebook):
        """Put each cell's outputs in the notebook, and return the kernel's messages."""
        messages = []
        for count, cell in enumerate(c for c in notebook["cells"] if c["cell_type"] == "code"):
            replies = self.send("execute_request", {"code": cell["source"], "silent": False})
            shown = ("stream", "display_data", "execute_result", "error")
            outputs = [output_from_msg(reply) for reply in replies if reply["msg_type"] in shown]
            assert "error" not in [output.output_type for output in outputs], outputs
            cell.update(outputs=outputs, execution_count=count + 1)
            messages += replies
        return messages
