"""Regions grown from their seeds by the cheapest path, so that they meet at the lines between them."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence

UNCLAIMED = -1
_PIXELS_A_TURN = 6_000


class Growth:
    """Dijkstra's search from many seeds at once. Costs are whole numbers, so pixels queue in buckets."""

    def __init__(self, width: int, east: Sequence[int], south: Sequence[int]) -> None:
        """`east` and `south` give the cost, 1 or more, of the step between each pixel and the next."""
        self._ground = width, east, south
        pixels = len(east)
        self.labels = [UNCLAIMED] * pixels
        self._costs: list[float] = [math.inf] * pixels
        self._buckets: dict[int, list[int]] = {}
        # The outermost pixels are never entered, which spares a check of the bounds at every step.
        for rim in (slice(width), slice(-width, None), slice(0, None, width), slice(width - 1, None, width)):
            self._costs[rim] = [-1] * len(self._costs[rim])

    def sow(self, label: int, pixels: Iterable[int], cost: int = 0) -> None:
        bucket = self._buckets.setdefault(cost, [])
        for pixel in pixels:
            if cost < self._costs[pixel]:
                self._costs[pixel] = cost
                self.labels[pixel] = label
                bucket.append(pixel)

    def run(self, limit: float = math.inf) -> Iterator[float]:
        """Grow until paths cost more than `limit`. It pauses often, to say what share is done."""
        labels, costs, buckets = self.labels, self._costs, self._buckets
        width, east, south = self._ground
        due = sorted(buckets)
        done = 0
        while due and due[0] <= limit:
            cost = heapq.heappop(due)
            for pixel in buckets.pop(cost):
                if costs[pixel] != cost:
                    continue
                label = labels[pixel]
                for other, further in (
                    (pixel + 1, cost + east[pixel]),
                    (pixel - 1, cost + east[pixel - 1]),
                    (pixel + width, cost + south[pixel]),
                    (pixel - width, cost + south[pixel - width]),
                ):
                    if further < costs[other] and further <= limit:
                        costs[other] = further
                        labels[other] = label
                        if further in buckets:
                            buckets[further].append(other)
                        else:
                            buckets[further] = [other]
                            heapq.heappush(due, further)
                done += 1
                if done % _PIXELS_A_TURN == 0:
                    yield done / len(labels)
        labels[::width] = labels[1::width]
        labels[width - 1 :: width] = labels[width - 2 :: width]
        labels[:width] = labels[width : 2 * width]
        labels[-width:] = labels[-2 * width : -width]
