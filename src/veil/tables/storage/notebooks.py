"""The queries for pages and pictures, each within a transaction of `store.py`'s."""

from collections.abc import Iterable, Mapping

import msgspec
import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite

from veil.tables import limits
from veil.tables.notebook.notebook import Notebook, Rewriting
from veil.tables.notebook.records import Page, Picture, SavedNotebook, Upload, Version
from veil.tables.storage.protocol import Conflict
from veil.tables.storage.schema import page_versions, pages, pictures, tables

_read_page = msgspec.json.Decoder(Page).decode
_read_version = msgspec.json.Decoder(Version).decode


def _text(record: object) -> str:
    return msgspec.json.encode(record).decode()


class SqlNotebook:
    def __init__(self, connection: sql.Connection, table: str) -> None:
        self._run = connection.execute
        self._dialect = connection.dialect.name
        self._table = table

    def revision(self) -> int:
        query = sql.select(tables.c.revision).where(tables.c.id == self._table)
        return self._run(query).scalar() or 0

    def notebook(self) -> Notebook:
        query = sql.select(pages.c.body).where(pages.c.table_id == self._table)
        return Notebook(map(_read_page, self._run(query).scalars().all()), self.revision())

    def versions(self, page: str) -> list[Version]:
        query = sql.select(page_versions.c.body).where(*self._versions_of(page))
        bodies = self._run(query.order_by(page_versions.c.number.desc())).scalars()
        return list(map(_read_version, bodies))

    def _versions_of(self, page: str) -> tuple[sql.ColumnElement[bool], ...]:
        return page_versions.c.table_id == self._table, page_versions.c.page == page

    def uploads(self) -> list[Upload]:
        query = sql.select(pictures.c.id, pictures.c.seats, sql.func.length(pictures.c.content))
        rows = self._run(query.where(pictures.c.table_id == self._table))
        return [Upload(id, tuple(seats.split()), size) for id, seats, size in sorted(rows)]

    def picture(self, id: str) -> Picture | None:
        own = pictures.c.table_id == self._table, pictures.c.id == id
        row = self._run(sql.select(pictures).where(*own)).first()
        return Picture(id, tuple(row.seats.split()), row.content) if row else None

    def fill(self, saved: SavedNotebook) -> None:
        self._put_pages(saved.pages)
        self._add_versions(saved.versions)
        for picture in saved.pictures:
            self.put_picture(picture)
        self._run(tables.update().where(tables.c.id == self._table).values(revision=saved.revision))

    def rewrite(self, change: Rewriting) -> None:
        unchanged = tables.c.id == self._table, tables.c.revision == change.revision - 1
        if not self._run(
            tables.update().where(*unchanged).values(revision=change.revision)
        ).rowcount:
            raise Conflict
        self._put_pages(change.pages)
        self._add_versions({page: [each] for page, each in change.superseded.items()})
        for page, latest in change.superseded.items():
            oldest = page_versions.c.number <= latest.number - limits.VERSIONS
            self._run(page_versions.delete().where(*self._versions_of(page), oldest))
        for page in change.erased:
            self._run(pages.delete().where(pages.c.table_id == self._table, pages.c.id == page))
            self._run(page_versions.delete().where(*self._versions_of(page)))

    def _put_pages(self, written: Iterable[Page]) -> None:
        self._put(pages, "body", [{"id": page.id, "body": _text(page)} for page in written])

    def _add_versions(self, versions: Mapping[str, Iterable[Version]]) -> None:
        rows = [
            {"page": page, "number": each.number, "body": _text(each)}
            for page, earlier in versions.items()
            for each in earlier
        ]
        self._put(page_versions, "body", rows)

    def put_picture(self, picture: Picture) -> None:
        row = {"id": picture.id, "seats": " ".join(picture.seats), "content": picture.content}
        self._put(pictures, "seats", [row])

    def drop_picture(self, id: str) -> None:
        self._run(pictures.delete().where(pictures.c.table_id == self._table, pictures.c.id == id))

    def _put(self, into: sql.Table, changing: str, rows: Iterable[Mapping[str, object]]) -> None:
        if own := [{"table_id": self._table, **row} for row in rows]:
            insert = (
                postgresql.insert(into) if self._dialect == "postgresql" else sqlite.insert(into)
            )
            changes = {changing: insert.excluded[changing]}
            self._run(
                insert.on_conflict_do_update(index_elements=into.primary_key, set_=changes), own
            )
