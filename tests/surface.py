"""Lists every public name, argument and flag. To record additions to them, run:

python3 run.py tool python -m tests.surface
"""

import ast
import dataclasses
import inspect
from enum import Enum
from importlib import import_module

import typer.main

from kibitz.cli.app import build_app
from tests.support import DATA

PINNED = DATA / "public_surface.txt"
PACKAGES = (
    *("kibitz", "kibitz.cards", "kibitz.structures", "kibitz.ninety_nine", "kibitz.solitaire"),
    *("kibitz.coach", "kibitz.coach.ninety_nine", "kibitz.study", "kibitz.envs"),
    *("kibitz.storage", "kibitz.table", "kibitz.tui"),
)


def surface():
    lines = [f"{name} {flag}" for name, flags in commands() for flag in flags]
    described = set()
    for package in map(import_module, PACKAGES):
        for name in sorted(package.__all__):
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            if inspect.isclass(thing) and thing not in described:
                described.add(thing)
                lines += _class_lines(thing, path)
            else:
                lines.append(_line(path, thing))
    return lines


def commands(command=None, name="kibitz"):
    """Each command that `--help` lists, with its flags."""
    command = command or typer.main.get_command(build_app(["--help"]))
    yield (
        name,
        [
            flag
            for option in command.params
            for flag in (*option.opts, *option.secondary_opts)
            if flag[0] == "-"
        ],
    )
    for word, subcommand in getattr(command, "commands", {}).items():
        if not subcommand.hidden:
            yield from commands(subcommand, f"{name} {word}")


def _class_lines(cls, path):
    if issubclass(cls, Enum):
        return [f"{path}: {' '.join(cls.__members__)}"]
    if hasattr(cls, "_fields"):
        fields = list(cls._fields)
    else:
        fields = [f.name for f in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("kibitz")]
    members = {name: getattr(cls, name) for base in ours for name in vars(base) if name[0] != "_"}
    members |= {name: None for base in ours for name in _attributes(base) if name not in members}
    first = f"{path}({', '.join(fields)})" if fields else _line(path, cls.__init__)
    return [first, *(_line(f"{path}.{n}", members[n]) for n in sorted(members) if n not in fields)]


def _attributes(cls):
    """The public names that the class's methods assign on `self`."""
    return {
        node.attr
        for node in ast.walk(ast.parse(inspect.getsource(cls)))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and getattr(node.value, "id", None) == "self"
        and node.attr[0] != "_"
    } - {"board"}  # The one attribute that is there to be read, and is not promised.


def _line(path, thing):
    if not (inspect.isfunction(thing) or inspect.ismethod(thing)):
        return path
    bare = [
        parameter.replace(
            annotation=parameter.empty,
            default=parameter.empty if parameter.default is parameter.empty else ...,
        )
        for parameter in inspect.signature(thing).parameters.values()
        if parameter.name != "self"
    ]
    return path + str(inspect.Signature(bare)).replace("Ellipsis", "...")


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", encoding="utf-8")
