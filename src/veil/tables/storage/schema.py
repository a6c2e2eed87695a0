"""The database as the latest migration leaves it."""

import sqlalchemy as sql

metadata = sql.MetaData()


def _table_id() -> sql.Column[str]:
    key = sql.ForeignKey("tables.id", ondelete="CASCADE")
    return sql.Column("table_id", sql.Text, key, primary_key=True)


tables = sql.Table(
    "tables",
    metadata,
    sql.Column("id", sql.Text, primary_key=True),
    sql.Column("charter", sql.Text, nullable=False),
    sql.Column("seating", sql.Text, nullable=False),
    # Counts the changes to its pages, which are kept beside the log.
    sql.Column("revision", sql.Integer, nullable=False, server_default="0"),
)

# `body` is the record, and only `unsay` ever changes it. The other columns let queries find it.
entries = sql.Table(
    "entries",
    metadata,
    _table_id(),
    sql.Column("seq", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("request", sql.Text),
    sql.Column("kind", sql.Text, nullable=False),
    sql.Column("readers", sql.Text, nullable=False),
    sql.Column("undone", sql.Boolean, nullable=False),
    sql.Column("body", sql.Text, nullable=False),
    sql.UniqueConstraint("table_id", "request", name="one_entry_per_request"),
)

# A cache: any of these rows can be deleted at any time.
snapshots = sql.Table(
    "snapshots",
    metadata,
    _table_id(),
    sql.Column("seq", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("release", sql.Text, nullable=False),
    sql.Column("body", sql.Text, nullable=False),
)

packs = sql.Table(
    "packs",
    metadata,
    sql.Column("digest", sql.Text, primary_key=True),
    sql.Column("body", sql.Text, nullable=False),
)

table_packs = sql.Table(
    "table_packs",
    metadata,
    _table_id(),
    sql.Column("digest", sql.Text, sql.ForeignKey("packs.digest"), primary_key=True),
    sql.Index("tables_of_pack", "digest"),
)

pages = sql.Table(
    "pages",
    metadata,
    _table_id(),
    sql.Column("id", sql.Text, primary_key=True),
    sql.Column("body", sql.Text, nullable=False),
)

page_versions = sql.Table(
    "page_versions",
    metadata,
    _table_id(),
    sql.Column("page", sql.Text, primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("body", sql.Text, nullable=False),
)

pictures = sql.Table(
    "pictures",
    metadata,
    _table_id(),
    sql.Column("id", sql.Text, primary_key=True),
    sql.Column("seats", sql.Text, nullable=False),
    sql.Column("content", sql.LargeBinary, nullable=False),
)
