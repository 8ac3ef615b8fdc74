"""The configuration for commands that only ask. The web page sends them one after another."""

from pimbridge.config import store, tables
from pimbridge.config.tables import Config
from pimbridge.database import Database
from pimbridge.queries import query

_last: dict[str, tuple[object, Config]] = {}  # by unit, with the state that it was read in


@query
def get_config_log_mark(db: Database) -> str:
    """Differs after any change, since triggers log them all."""


def read(db: Database) -> Config:
    """Reading 200,000 decorators takes a second, so the result is kept until a row changes."""
    state = store.get_config_moment(db).unit, get_config_log_mark(db)
    known_state, config = _last.get(db.unit, (None, None))
    if config is None or known_state != state:
        config = tables.read(db)
        _last[db.unit] = state, config
    return config
