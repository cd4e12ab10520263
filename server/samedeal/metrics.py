"""Prometheus metrics, on a port of their own. They are read when scraped, so a move pays nothing for them."""

import logging
from collections import Counter
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from samedeal.app import Node


def expose(node: Node, host: str, port: int) -> None:
    """Answer scrapes, from a thread, until the process ends."""
    registry, trouble = CollectorRegistry(), _Trouble()
    logging.getLogger("samedeal").addHandler(trouble)
    ProcessCollector(registry=registry)
    registry.register(_NodeCollector(node, trouble))
    start_http_server(port, host, registry)


class _Trouble(logging.Handler):
    """Counts warnings and errors, whose messages are a few fixed phrases."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.counts: Counter[str] = Counter()

    def emit(self, record: logging.LogRecord) -> None:
        self.counts[str(record.msg)] += 1


class _NodeCollector(Collector):
    def __init__(self, node: Node, trouble: _Trouble) -> None:
        self._node = node
        self._trouble = trouble

    def collect(self) -> Iterator[Metric]:
        node, services = self._node, self._node.services
        rooms = sum(len(series.rooms) for series in list(services.hub.series.values()))
        connections = len(node.listener.sockets) + len(node.listener.connections)
        yield GaugeMetricFamily("samedeal_sockets", "Open connections.", connections)
        yield GaugeMetricFamily("samedeal_players", "Players with a socket here.", len(services.roster))
        yield GaugeMetricFamily("samedeal_rooms", "Rooms with someone here.", rooms)
        yield GaugeMetricFamily("samedeal_bus_up", "0 while Redis cannot be reached.", services.hub.bus.healthy)
        yield CounterMetricFamily("samedeal_moves", "Moves taken to the journal.", node.writer.entries)
        yield CounterMetricFamily("samedeal_move_commits", "The commits that held them.", node.writer.commits)
        yield _by("limit", services.limits.refusals(), "samedeal_refusals", "Refusals by a limit of rate or sockets.")
        yield _by("event", dict(self._trouble.counts), "samedeal_trouble", "Warnings and errors, logged or not.")


def _by(label: str, counts: dict[str, int], name: str, meaning: str) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family
