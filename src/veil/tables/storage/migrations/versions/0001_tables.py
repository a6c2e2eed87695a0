"""Tables, their entries, snapshots and packs."""

import sqlalchemy as sql
from alembic import op

revision = "0001"
down_revision = None


def _table_id() -> sql.Column[str]:
    key = sql.ForeignKey("tables.id", ondelete="CASCADE")
    return sql.Column("table_id", sql.Text, key, primary_key=True)


def _text(name: str) -> sql.Column[str]:
    return sql.Column(name, sql.Text, nullable=False)


def upgrade() -> None:
    op.create_table(
        "tables", sql.Column("id", sql.Text, primary_key=True), _text("charter"), _text("seating")
    )
    op.create_table(
        "entries",
        _table_id(),
        sql.Column("seq", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("request", sql.Text),
        _text("kind"),
        _text("readers"),
        sql.Column("undone", sql.Boolean, nullable=False),
        _text("body"),
        sql.UniqueConstraint("table_id", "request", name="one_entry_per_request"),
    )
    op.create_table(
        "snapshots",
        _table_id(),
        sql.Column("seq", sql.Integer, primary_key=True, autoincrement=False),
        _text("release"),
        _text("body"),
    )
    op.create_table("packs", sql.Column("digest", sql.Text, primary_key=True), _text("body"))
    op.create_table(
        "table_packs",
        _table_id(),
        sql.Column("digest", sql.Text, sql.ForeignKey("packs.digest"), primary_key=True),
    )
    op.create_index("tables_of_pack", "table_packs", ["digest"])
