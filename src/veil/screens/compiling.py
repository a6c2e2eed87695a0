"""Has the code that Jinja makes of a template skip the escaping that would change nothing."""

import re
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Undefined
from markupsafe import Markup, escape

_has_markup = re.compile("[&<>'\"]").search


def escaped(value: Any) -> str:
    """`escape`, without a new `Markup` for the many values that need no change."""
    kind = type(value)
    if kind is Markup or (kind is str and not _has_markup(value)):
        text: str = value
        return text
    # A plain `Undefined` is what an `if` with no `else` gives. A mistake is a `StrictUndefined`.
    return str(value) if kind is int or kind is Undefined else escape(value)


class Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")
