"""This module runs the real server on a free loopback port, with dice that a test can fix."""

from aiohttp import web
from click.testing import CliRunner

from savage_bridge.cli import main
from savage_bridge.journal.credentials import Credentials
from savage_bridge.journal.database import open_database
from savage_bridge.server.app import make_app
from savage_bridge.server.judging import SecureDice
from savage_bridge.server.login import login_link
from savage_bridge.server.serve import listen


class QueuedDice(SecureDice):
    def __init__(self):
        self.faces = []

    def face(self, sides, purpose):
        face = self.faces.pop(0) if self.faces else super().face(sides, purpose)
        assert face <= sides, f"a d{sides} ({purpose}) cannot show {face}"
        return face


@web.middleware
async def _without_link(request, handler):
    return web.Response(status=503) if request.path == "/ws" else await handler(request)


class Server:
    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.port = 0
        self.dice = QueuedDice()
        self.rule_files = {}
        self._runner = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self, *, link=True):
        """Start the server. Without its link it is down for the module, but still serves the pages."""
        self.database = open_database(self.data_dir)
        self.credentials = Credentials(self.database)
        app = make_app(self.database, self.dice, ["bridge.test"], self.rule_files)
        if not link:
            app.middlewares.append(_without_link)
        self._runner = await listen(app, "127.0.0.1", self.port)
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        if self._runner:
            await self._runner.cleanup()
            self.database.close()
            self._runner = None

    async def restart(self, *, link=True):
        await self.stop()
        await self.start(link=link)

    def queue_dice(self, *faces):
        self.dice.faces += faces

    def practice_link(self, **query):
        return "&".join(
            [login_link(self.url, self.credentials.new_login()), *(f"{k}={v}" for k, v in query.items())]
        )

    def run(self, *arguments):
        """Run the command line on this server's data."""
        return CliRunner().invoke(main, [*map(str, arguments), "--data-dir", str(self.data_dir)])
