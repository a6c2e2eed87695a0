"""Pages, their earlier versions, and pictures."""

import sqlalchemy as sql
from alembic import op

revision = "0002"
down_revision = "0001"


def _table_id() -> sql.Column[str]:
    key = sql.ForeignKey("tables.id", ondelete="CASCADE")
    return sql.Column("table_id", sql.Text, key, primary_key=True)


def upgrade() -> None:
    op.add_column("tables", sql.Column("revision", sql.Integer, nullable=False, server_default="0"))
    op.create_table(
        "pages",
        _table_id(),
        sql.Column("id", sql.Text, primary_key=True),
        sql.Column("body", sql.Text, nullable=False),
    )
    op.create_table(
        "page_versions",
        _table_id(),
        sql.Column("page", sql.Text, primary_key=True),
        sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("body", sql.Text, nullable=False),
    )
    op.create_table(
        "pictures",
        _table_id(),
        sql.Column("id", sql.Text, primary_key=True),
        sql.Column("seats", sql.Text, nullable=False),
        sql.Column("content", sql.LargeBinary, nullable=False),
    )
