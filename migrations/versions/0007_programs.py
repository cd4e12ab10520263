"""An account can be a program's."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("players", sa.Column("program", sa.Boolean(), server_default=sa.false(), nullable=False))
