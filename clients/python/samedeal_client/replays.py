"""What can be made of a finished race."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from datetime import date
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

from samedeal.protocol.errors import Error
from samedeal.protocol.replays import (
    AskChallenges,
    AskReplay,
    AskReview,
    AskRun,
    Challenges,
    PlayOn,
    RaceGhost,
    Replay,
    Review,
    Run,
)
from samedeal.protocol.rooms import Room
from samedeal.protocol.typed import room_code
from samedeal_client.connection import compose
from samedeal_client.errors import SamedealError
from samedeal_client.seat import Seated

DOWNLOAD_SECONDS = 60
_HTTP_CODES = {403: "sealed", 404: "no_such_room", 429: "rate_limited"}


class Replays(Seated):
    async def replay(self, code: str) -> Replay:
        return await self._ask(compose(AskReplay, code=code), Replay)

    async def replay_daily(self, game: str, day: date) -> Replay:
        return await self._ask(compose(AskReplay, game=game, day=day), Replay)

    async def run(self, code: str, player: int) -> Run:
        """One runner's moves, and what each did to the table."""
        return await self._ask(compose(AskRun, code=code, player=player), Run)

    async def race_ghost(self, code: str, player: int) -> Room:
        return await self._enter(compose(RaceGhost, code=code, player=player))

    async def challenges(self, code: str | None = None, player: int | None = None) -> Challenges:
        """The latest ghost races against one run or, by default, against any of the player's own."""
        return await self._ask(compose(AskChallenges, code=code, player=player), Challenges)

    async def review(self, code: str, *, progress: Callable[[float], object] | None = None) -> Review:
        """Where the player's own attempt was lost. `progress` is called with 0 to 1 as the search goes."""
        request = compose(AskReview, code=code)
        async with aclosing(self._follow(request, Review)) as events:
            async for event in events:
                if isinstance(event, Error) and event.seq is None and event.code in ("unavailable", "internal"):
                    raise SamedealError(event.code, event.message)
                if isinstance(event, Review) and event.code == request.code:
                    if progress:
                        progress(event.progress)
                    if event.finding:
                        return event
        raise AssertionError("events end only with an error")

    async def play_on(self, code: str, after: int) -> Room:
        """Practise from the position after that many moves of the player's own run."""
        return await self._enter(compose(PlayOn, code=code, after=after))

    async def download_record(self, code: str) -> str:
        """A finished race as lines of JSON, one per player, as `samedeal verify` reads them."""
        url = f"{self.address.url}races/{quote(room_code(code))}/record"
        return await asyncio.to_thread(_download, url, direct=self.address.is_loopback)


def _download(url: str, *, direct: bool) -> str:
    opener = build_opener(ProxyHandler({} if direct else None))
    try:
        with opener.open(url, timeout=DOWNLOAD_SECONDS) as response:
            return str(response.read(), "utf-8")
    except HTTPError as refusal:
        with refusal:
            cause = refusal.read(300).decode(errors="replace").strip()
        raise SamedealError(_HTTP_CODES.get(refusal.code, "unavailable"), cause) from None
    except (OSError, HTTPException) as fault:
        raise SamedealError("unreachable", f"cannot reach {url}: {fault}") from fault
