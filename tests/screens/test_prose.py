"""People's Markdown becomes emphasis, lists and links, and never a script or a request."""

import pytest

from veil.screens.notebook.prose import Target, bare_words, emphasised, prose

MILL = Target("m", "The <Mill>", "/notebook?page=m")
LINK = '<a href="/notebook?page=m" data-page="m">'


@pytest.mark.parametrize(
    ("written", "html"),
    [
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"),
        ("# Title", "<h3>Title</h3>"),
        ("    Indented *prose*", "<p>Indented <em>prose</em></p>"),
        ("[[mill]]", f"<p>{LINK}The &lt;Mill&gt;</a></p>"),
        ("[[mill|<b>]] [there](mill)", f"<p>{LINK}&lt;b&gt;</a> {LINK}there</a></p>"),
        ("[[Crypt]] [down](crypt) [x](//example.com)", "<p>Crypt down x</p>"),
        ("![a map](map.png)", "<p>a map</p>"),
        ("Open map.zip", "<p>Open map.zip</p>"),
    ],
)
def test_a_page(written, html):
    assert prose(written, {"mill": MILL}.get).strip() == html


@pytest.mark.parametrize("render", [prose, emphasised])
@pytest.mark.parametrize(
    "written",
    ["[x](javascript:alert(1))", "![x](https://example.com/x.png)", "|a|\n|-:|\n|<img src=x>|"],
)
def test_nothing_runs_or_is_fetched(render, written):
    assert not any(mark in render(written) for mark in ("<img", 'href="javascript', "style="))


@pytest.mark.parametrize(
    "said", ["2 * 3 * 4", "snake_case_name", "# 1 - yes", "¯\\_(ツ)_/¯", "a\nb: c"]
)
def test_ordinary_chat_stays_as_it_was_typed(said):
    assert emphasised(said) == said


def test_an_excerpt_has_no_marks():
    written = (
        "> **Go** _to_ [[Crypt|the stairs]], [[Mill]] or [there](https://example.com), old_man"
    )
    assert bare_words(written) == "Go to the stairs, Mill or there, old_man"
