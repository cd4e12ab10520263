"""The bus over Redis or Valkey: one channel, on which each process publishes its events in batches."""

import asyncio
import logging
import secrets
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError
from redis import RedisError
from redis.asyncio import Redis

from samedeal.bus.base import Bus, Listener
from samedeal.bus.events import Event

BATCH_SECONDS = 0.05
RETRY_SECONDS = 1
QUIET_SECONDS = 2
ANSWER_SECONDS = 3
_EVENTS = TypeAdapter(list[Annotated[Event, Field(discriminator="kind")]])
log = logging.getLogger(__name__)


class RedisBus(Bus):
    def __init__(self, url: str) -> None:
        self._redis = Redis.from_url(url, socket_connect_timeout=ANSWER_SECONDS, socket_timeout=ANSWER_SECONDS)
        # Channels ignore the database number, which is how two sites that share a server are told apart.
        self._channel = f"samedeal:{self._redis.connection_pool.connection_kwargs.get('db', 0)}"
        self._sender = secrets.token_hex(8).encode()
        self._outbox: list[Event] = []
        self._posted = asyncio.Event()
        self._healthy = False

    @property
    def healthy(self) -> bool:
        return self._healthy

    def publish(self, event: Event) -> None:
        if self._healthy:
            self._outbox.append(event)
            self._posted.set()

    async def run(self, listener: Listener) -> None:
        async with self._redis:
            while True:
                try:
                    async with asyncio.TaskGroup() as both:
                        both.create_task(self._listen(listener))
                        both.create_task(self._send())
                except* (RedisError, OSError) as errors:
                    log.warning("bus unavailable", extra={"cause": str(errors.exceptions[0])})
                except* Exception as errors:
                    log.error("the bus failed", exc_info=errors.exceptions[0])
                self._healthy = False
                self._outbox.clear()
                await asyncio.sleep(RETRY_SECONDS)

    async def _send(self) -> None:
        while True:
            await self._posted.wait()
            self._posted.clear()
            events, self._outbox = self._outbox, []
            await self._redis.publish(self._channel, self._sender + _EVENTS.dump_json(events))
            await asyncio.sleep(BATCH_SECONDS)

    async def _listen(self, listener: Listener) -> None:
        async with self._redis.pubsub() as subscription:
            await subscription.subscribe(self._channel)
            while True:
                if not (message := await subscription.get_message(timeout=QUIET_SECONDS)):
                    await subscription.ping()
                    message = await subscription.get_message(timeout=ANSWER_SECONDS)
                if not message:
                    raise TimeoutError("it does not answer")
                if message["type"] == "subscribe":
                    self._healthy = True
                elif message["type"] == "message" and not message["data"].startswith(self._sender):
                    self._deliver(message["data"][len(self._sender) :], listener)

    @staticmethod
    def _deliver(batch: bytes, listener: Listener) -> None:
        try:
            events = _EVENTS.validate_json(batch)
        except ValidationError:
            return  # from another version, during a rolling upgrade
        for event in events:
            listener(event)
