"""Routes of the web page. Its files contain nothing from the vault, so they need no authentication."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from partseek_core.formats.registry import READERS, list_suffixes

_WEB_DIRECTORY = Path(__file__).parents[1] / "web"


def add_page_routes(app: FastAPI, examples_directory: Path | None) -> None:
    """Serve the page from `app`, and the PNG sketches in `examples_directory` as example queries."""

    @app.get("/", include_in_schema=False)
    async def get_page() -> FileResponse:
        return FileResponse(_WEB_DIRECTORY / "index.html")

    @app.get("/page/formats.json", include_in_schema=False)
    async def list_formats() -> dict[str, list[str]]:
        unitless = [suffix for reader in READERS.values() if reader.is_unitless for suffix in reader.suffixes]
        return {"model": list_suffixes("model"), "drawing": list_suffixes("drawing"), "unitless": unitless}

    @app.get("/v1/examples", include_in_schema=False)
    def list_examples() -> list[str]:
        return sorted(path.name for path in examples_directory.glob("*.png")) if examples_directory else []

    app.mount("/page", StaticFiles(directory=_WEB_DIRECTORY))
    if examples_directory:
        app.mount("/v1/examples", StaticFiles(directory=examples_directory))
