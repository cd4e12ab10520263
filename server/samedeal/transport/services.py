"""What one process has to answer requests with."""

from dataclasses import dataclass

from samedeal.background import Background
from samedeal.clock import Clock
from samedeal.community.name_rules import NameRules
from samedeal.racing.admissions import Admissions
from samedeal.racing.dailies import Dailies
from samedeal.racing.live.hub import Hub
from samedeal.racing.matchmaking import Matchmaker
from samedeal.racing.replays.archive import Archive
from samedeal.racing.replays.reviews import Reviews
from samedeal.racing.starter import Starter
from samedeal.racing.workers import Workers
from samedeal.settings import Settings
from samedeal.storage.database import Database
from samedeal.transport.budget import Budget
from samedeal.transport.limits import Limits
from samedeal.transport.passwords import Passwords
from samedeal.transport.privacy import Privacy
from samedeal.transport.roster import Roster
from samedeal.transport.watchers import Watchers


@dataclass
class Services:
    settings: Settings
    clock: Clock
    database: Database
    background: Background
    limits: Limits
    budget: Budget
    roster: Roster
    hub: Hub
    admissions: Admissions
    starter: Starter
    dailies: Dailies
    matchmaker: Matchmaker
    archive: Archive
    reviews: Reviews
    workers: Workers
    """For work that someone is waiting for."""
    passwords: Passwords
    name_rules: NameRules
    privacy: Privacy
    watchers: Watchers
    address: str | None = None
    """Where other machines reach the site, if they can."""
