"""The thread that hands a forecast to the workers and writes down its progress."""

import logging
import threading
import time

from django.db import connection
from django.utils import timezone

from campaigns.core.log.recording import locked
from campaigns.core.models import Campaign
from campaigns.encounters.forecast.crew import crew
from campaigns.encounters.forecast.models import FIGHTS, Forecast
from rules.text import RefusalError, Text

MOST_AT_ONCE = 8
LONGEST_RUN = 120

logger = logging.getLogger(__name__)


class BusyError(RefusalError):
    status = 429


_places = threading.BoundedSemaphore(MOST_AT_ONCE)


def launch(forecast: Forecast) -> None:
    """Call it once the row is committed."""
    if not _places.acquire(blocking=False):
        forecast.delete()
        raise BusyError(Text("The server is busy with other forecasts. Try again in a moment."))
    threading.Thread(target=_run_then_leave, args=[forecast], name="forecast", daemon=True).start()


def _run_then_leave(forecast: Forecast) -> None:
    try:
        run(forecast)
    finally:
        _places.release()
        connection.close()


def run(forecast: Forecast) -> None:
    deadline = time.monotonic() + LONGEST_RUN
    try:
        for tally in crew.play(forecast.setup, forecast.seed, FIGHTS):
            state = Forecast.State.RUNNING
            if tally.played == FIGHTS:
                state = Forecast.State.FINISHED
            elif time.monotonic() > deadline:
                state = Forecast.State.TOO_LONG
            wanted = _note(forecast, state=state, tally_json=tally.model_dump_json())
            if not wanted or state != Forecast.State.RUNNING:
                return
    except Exception:  # a worker's end, or a fault in a game's rules
        logger.exception("A forecast failed")
        _note(forecast, state=Forecast.State.FAILED)


def _note(forecast: Forecast, **values: str) -> bool:
    """False if the forecast has been stopped or replaced, by any server process."""
    try:
        with locked(forecast.campaign_id):
            row = Forecast.objects.running().filter(pk=forecast.pk)
            return bool(row.update(heard_at=timezone.now(), **values))
    except Campaign.DoesNotExist:
        return False
