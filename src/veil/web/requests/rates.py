"""Token buckets. Litestar's own limiter counts by address, where a whole group may share one."""

import time

from veil.tables.refusals import TooMany


class Rate:
    def __init__(self, per_second: float, burst: int, sentence: str) -> None:
        self._cost = 1 / per_second
        self._credit = burst / per_second
        self._sentence = sentence
        self._full_at: dict[object, float] = {}
        self._tidy_at = 1_000

    def spend(self, who: object) -> None:
        now = time.monotonic()
        full_at = max(self._full_at.get(who, now), now) + self._cost
        if full_at - now > self._credit + self._cost / 2:
            raise TooMany(self._sentence)
        self._full_at[who] = full_at
        if len(self._full_at) > self._tidy_at:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now}
            self._tidy_at = 2 * len(self._full_at) + 1_000
