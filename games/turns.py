"""When each day opens. Turns that were stored are facts, and later ones follow a time zone."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

# After a change of zone, days are stretched or shortened this far until they end at its midnight.
# A shorter one could pass while its players sleep.
SHORTEST_DAY, LONGEST_DAY = timedelta(hours=18), timedelta(hours=36)
# East of Greenwich, an earlier day would open before the first moment that Python has.
_EARLIEST = date.min + timedelta(2)


@dataclass(frozen=True)
class Turns:
    zone: ZoneInfo
    first_day: date = date.min
    stored: tuple[datetime, ...] = ()  # when `first_day` opened, and each day after it

    def opens_at(self, day: date) -> datetime:
        day = max(day, _EARLIEST)
        if not self.stored:
            return self._midnight(day)
        index = (day - self.first_day).days
        if index < 0:
            return self.stored[0] + timedelta(index)
        if index < len(self.stored):
            return self.stored[index]
        last, days = self.stored[-1], index + 1 - len(self.stored)
        return last + min(max(self._midnight(day) - last, SHORTEST_DAY * days), LONGEST_DAY * days)

    def day_at(self, moment: datetime) -> date:
        day = moment.astimezone(UTC).date()
        while moment < self.opens_at(day):
            day -= timedelta(1)
        while moment >= self.opens_at(day + timedelta(1)):
            day += timedelta(1)
        return day

    def fixed(self, now: datetime, until: datetime) -> "Turns":
        """With every turn stored, up to the end of the day that is open at `until`."""
        today = self.day_at(now)
        turns = self if self.stored else Turns(self.zone, today, (self.opens_at(today),))
        while turns.stored[-1] <= until:
            following = turns.opens_at(turns.first_day + timedelta(len(turns.stored)))
            turns = replace(turns, stored=(*turns.stored, following))
        return turns

    def _midnight(self, day: date) -> datetime:
        """The first of two. One that the clocks skip is the moment at which they do."""
        return datetime.combine(day, time(), self.zone).astimezone(UTC)
