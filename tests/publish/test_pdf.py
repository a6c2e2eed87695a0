"""The PDF has page numbers, bookmarks and its fonts, and loses neither a stat block nor a glyph."""

import re

import pypdfium2
import pytest

from veil.publish.editions import publish

FOES = 14
PACK = 'game = "beyond"\n[books.b]\nname = "Żółw <b>&"\ntext = "\\U0010FFFD"\nleave_out = ["all"]\n'
FOE = '[foes.f{0}]\nname = "Head{0}x"\ntext = "{1}"\nwounds = 2\nharm = 1\nattacks = [{2}]\n'


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pdf")
    foes = [
        FOE.format(n, "So long. " * (40 + 7 * n), f'{{ name = "tail{n}x" }}') for n in range(FOES)
    ]
    (folder / "p.toml").write_text(PACK + "".join(foes), "utf-8")
    lacks = publish("beyond", folder / "site", [folder / "p.toml"], with_pdf=True)
    pdf = pypdfium2.PdfDocument(folder / "site/book.pdf")
    yield lacks, pdf, [page.get_textpage().get_text_bounded() for page in pdf]
    pdf.close()


def test_contents_bookmarks_and_page_numbers_agree(published):
    _, pdf, pages = published
    marks = {each.get_title(): each.get_dest().get_index() for each in pdf.get_toc()}
    assert {"The rules", "B6 Making a Check", "Foes", "Index"} <= set(marks)
    assert re.search(rf"Foes[ .]*{marks['Foes'] + 1}\b", pages[1])
    assert all(str(number) in page for number, page in enumerate(pages[1:], 2))


def test_no_stat_block_is_split(published):
    pages = published[2]
    tails = [next(p for p in pages if f"Tail{n}x" in p) for n in range(FOES)]
    assert len(set(tails)) > 1
    assert all(f"Head{n}x" in page for n, page in enumerate(tails))


def test_text_stays_text_and_a_missing_glyph_is_named(published):
    [line], pdf, pages = published
    assert "Żółw <b>&" in pages[0]
    assert re.findall(r"U\+\w+", line) == ["U+10FFFD"]
    texts = pdf[2].get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    fonts = [pypdfium2.raw.FPDFTextObj_GetFont(each.raw) for each in texts]
    assert fonts and all(pypdfium2.raw.FPDFFont_GetIsEmbedded(font) for font in fonts)
