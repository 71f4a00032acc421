"""Rendering the Jinja2 templates of the HTML reports."""

from base64 import b64encode
from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined


def render_template(name: str, **variables: object) -> str:
    """Render `templates/NAME`, escaping every value. It may use the filters `thousands`, `size` and `webp_url`."""
    environment = Environment(
        loader=PackageLoader("partseek.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(thousands="{:,}".format, size=_format_size, webp_url=_format_webp_url)
    return environment.get_template(name).render(variables)


def _format_size(extents: Iterable[float]) -> str:
    """Return `extents` to four significant digits, without an exponent for those under a kilometre."""
    rounded_extents = (float(f"{extent:.4g}") for extent in extents)
    return " \N{MULTIPLICATION SIGN} ".join(f"{extent:g}" for extent in rounded_extents)


def _format_webp_url(image: bytes) -> str:
    return f"data:image/webp;base64,{b64encode(image).decode()}"
