"""How Jupyter finds a value's picture. The drawing is in `kibitz.notebook`."""

from importlib import import_module


class Pictured:
    __slots__ = ()

    def _repr_html_(self) -> str:
        html: str = import_module("kibitz.notebook").html_of(self)
        return html
