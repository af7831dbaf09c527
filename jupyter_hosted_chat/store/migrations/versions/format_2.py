"""The second format: the profile that a turn was asked with, the tokens of requests that are under way, and jobs."""

import sqlalchemy as sa
from alembic import op

from jupyter_hosted_chat.store import search

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("turns", sa.Column("profile_id", sa.Text))
    op.create_table(
        "reservations",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False, index=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("least", sa.BigInteger, nullable=False),
        sa.Column("most", sa.BigInteger, nullable=False),
        sa.Column("until", sa.Double),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text),
        sa.Column("conversation_id", sa.Text, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("purge_due", sa.Boolean, nullable=False),
        sa.Column("process", sa.Text),
        sa.Column("lease_until", sa.Double, nullable=False),
    )
    op.create_table(
        "cuts",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("job_id", sa.Text, sa.ForeignKey("jobs.id", ondelete="CASCADE"), nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Index("cuts_by_id", "id", "job_id"),
        sa.Index("cuts_in_order", "job_id", "number"),
    )
    # Format 1 also kept what was refused in one message as true of the endpoint. What is true costs one request again.
    op.execute("UPDATE profiles SET quirks = '{}'")
    _split_long_texts(op.get_bind())


def _split_long_texts(db: sa.Connection) -> None:
    """Taking one row of many megabytes out of the search index would hold every write up."""
    texts = sa.table("search_texts", *map(sa.column, ("number", "conversation_id", "message_id", "folded")))
    for number in db.scalars(sa.select(texts.c.number).where(sa.func.length(texts.c.folded) > 2**18)).all():
        row = db.execute(texts.select().where(texts.c.number == number)).one()
        db.execute(texts.delete().where(texts.c.number == number))
        db.execute(texts.insert(), list(search.rows_of(row.conversation_id, row.message_id, row.folded)))
