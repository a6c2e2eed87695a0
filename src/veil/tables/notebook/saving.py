"""A notebook on its way into an export, and back out of one."""

from veil.core.content.pictures import require_picture_id
from veil.core.content.reading import MAX_WHOLE
from veil.core.refusal import Refusal
from veil.core.words import one_line
from veil.tables import limits
from veil.tables.notebook.records import Page, SavedNotebook, Version
from veil.tables.storage.protocol import StoredTable


def saved_notebook(stored_table: StoredTable) -> SavedNotebook | None:
    pages = sorted(stored_table.notebook().pages.values(), key=lambda page: page.id)
    found = (stored_table.picture(upload.id) for upload in stored_table.uploads())
    saved = SavedNotebook(tuple(pages), _versions(stored_table, pages), tuple(filter(None, found)))
    return saved if saved.pages or saved.pictures else None


def _versions(stored_table: StoredTable, pages: list[Page]) -> dict[str, tuple[Version, ...]]:
    """Those of the pages that were last written on, for as long as there is room."""
    room, kept = limits.EXPORTED_VERSION_CHARACTERS, {}
    for page in sorted(pages, key=lambda page: -page.words.at):
        if page.words.number > 1 and (versions := stored_table.versions(page.id)):
            room -= sum(len(each.text) + len(each.notes) for each in versions)
            if room < 0:
                break
            kept[page.id] = tuple(versions)
    return kept


def check_notebook(saved: SavedNotebook, last_entry: int) -> None:
    pages = {page.id: page for page in saved.pages}
    if len(pages) != len(saved.pages) or not saved.versions.keys() <= pages.keys():
        raise Refusal("Each page needs its own id, and each version its page.")
    if sum(page.size for page in saved.pages) > limits.NOTEBOOK_CHARACTERS:
        raise Refusal(f"It holds more than {limits.NOTEBOOK_CHARACTERS:,} characters.")
    for page in saved.pages:
        _check_page(page, saved.versions.get(page.id, ()), last_entry)
    if len({picture.id for picture in saved.pictures}) != len(saved.pictures):
        raise Refusal("A picture is there twice.")
    for picture in saved.pictures:
        # Pillow is loaded only by tables that have pictures.
        from veil.tables.notebook.imaging import require_prepared

        require_prepared(picture.id, picture.content)


def _check_page(page: Page, earlier: tuple[Version, ...], last_entry: int) -> None:
    versions = page.words, *earlier
    if any(name != one_line(name) for name in (page.id, *(each.title for each in versions))):
        raise Refusal("A page's id and title are each one tidy line.")
    for each in versions:
        require_picture_id(each.picture)
    numbers = [each.number for each in versions]
    if numbers != sorted(set(numbers), reverse=True) or len(earlier) > limits.VERSIONS:
        raise Refusal("A page's versions are out of order, or too many.")
    overfull = page.clock is not None and page.clock.filled > page.clock.segments
    if overfull or page.staged > last_entry or max(page.changed, numbers[0]) > MAX_WHOLE:
        raise Refusal("A page holds a number that cannot be.")
