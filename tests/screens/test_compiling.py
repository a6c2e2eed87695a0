"""Templates escape exactly as Jinja's own code would."""

import jinja2
import pytest
from markupsafe import Markup

from veil.core.pieces.cards import Card
from veil.screens.rendering import templates

SOURCE = (
    "{% macro shown(x) %}<i title='{{ x }}'>{{ x if x }}</i>{% endmacro %}"
    "{% set held %}{{ value }}{% endset %}"
    "{% for each in [value] %}{{ shown(each) }}{% endfor %}{{ held }}{{ value ~ '<' }}"
)


@pytest.mark.parametrize(
    "value", ["", "Дарья", *"&<>'\"", "a\n<b>", Markup("<b>"), 0, 7, None, Card.HA, ["<"], 0.5]
)
def test_any_value_is_written_as_jinja_would_write_it(value):
    plain = jinja2.Environment(autoescape=True).from_string(SOURCE)
    assert templates.from_string(SOURCE).render(value=value) == plain.render(value=value)


def test_a_name_that_is_missing_is_still_an_error():
    with pytest.raises(jinja2.UndefinedError):
        templates.from_string("{{ missing }}").render()
