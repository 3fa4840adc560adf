"""The Foundry module, as Foundry's installer downloads it."""

import io
import json
import zipfile
from pathlib import Path

from aiohttp import web

MODULE_ID = "savage-bridge"
ZIP_NAME = f"{MODULE_ID}.zip"

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the module inside the package; a checkout has it at the top.
MODULE_DIR = next(
    (folder for folder in (_PACKAGE / "vtt_module", _PACKAGE.parents[1] / "vtt_module") if folder.is_dir()),
    _PACKAGE,
)


async def manifest(request: web.Request) -> web.Response:
    return web.Response(text=_manifest_text(request), content_type="application/json")


async def download(request: web.Request) -> web.Response:
    return web.Response(body=_zipped(_manifest_text(request)), content_type="application/zip")


def _manifest_text(request: web.Request) -> str:
    """With the addresses by which the asker reached this server."""
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    base = f"{scheme}://{request.host}/module"
    fields = json.loads((MODULE_DIR / "module.json").read_text("utf-8"))
    return json.dumps(
        fields | {"manifest": f"{base}/module.json", "download": f"{base}/{ZIP_NAME}"}, indent=2
    )


def _zipped(manifest_text: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("module.json", manifest_text)
        for path in sorted(MODULE_DIR.rglob("*")):
            name = path.relative_to(MODULE_DIR).as_posix()
            if path.is_file() and name != "module.json" and not name.startswith("types/"):
                archive.writestr(name, path.read_bytes())
    return buffer.getvalue()
