"""The whole class plays along: the projector has the band, and each student their own part."""

from collections.abc import Callable
from functools import cached_property

from woodshed.classroom.activities.activity import Activity, ActivityHandle, RoomContext
from woodshed.classroom.attendance import Attendee
from woodshed.errors import WoodshedError
from woodshed.practice.play_along import Moment, PlayAlongChoices, SavedChoices
from woodshed.store.meetings import SavedActivity
from woodshed.theory.keys import Key
from woodshed.theory.notes import LETTERS, Note
from woodshed.tunes.bars import COMMON_TIME, Bar
from woodshed.tunes.tune import Tune, likely_key, shared_evenly

_MOST_BARS = 16  # for a lesson that has no tune


class PlayAlongActivity(Activity):
    """Nothing is marked, so all that it holds is where the band has got to."""

    dashboard_part = "woodshed.ui.classroom.playing_along:PlayAlongPart"

    def __init__(self, context: RoomContext, saved: SavedActivity) -> None:
        super().__init__(context, saved)
        self.chosen = SavedChoices()
        self.moment: Moment | None = None
        self.watchers: set[Callable[[], None]] = set()
        self.bands: list[Callable[[bool], None]] = []  # one for each projector's page

    @cached_property
    def tune(self) -> Tune:
        """A lesson with none has its chords played, a bar each."""
        lesson = self.lesson
        bars = [Bar(shared_evenly([chord], COMMON_TIME)) for chord in lesson.chords[:_MOST_BARS]]
        is_in_no_key = len({chord.root for chord in lesson.chords}) > len(LETTERS)
        key = lesson.key or (Key(Note("C")) if is_in_no_key else likely_key(bars))
        return lesson.tune or Tune(lesson.title, key, tuple(bars))

    @property
    def needs_quiet(self) -> bool:
        return True

    def show(self, moment: Moment | None) -> None:
        """None while the band is silent."""
        self.moment = moment
        for watcher in list(self.watchers):
            watcher()

    def run_band(self, playing: bool) -> None:
        """Only the projector that was opened last plays."""
        if playing:
            self.check_open()
            if not self.bands:
                raise WoodshedError("Open the projector first: the band sounds on its page")
        for band in self.bands:
            band(playing and band == self.bands[-1])

    def pause(self, paused: bool) -> None:
        super().pause(paused)
        self.show(None)

    def progress(self, student: Attendee) -> tuple[str, float]:
        return "Playing along", 0

    def handle_for(self, student: Attendee, check: Callable[[], None]) -> "PlayAlongHandle":
        return PlayAlongHandle(self, student, check)


class PlayAlongHandle(ActivityHandle[PlayAlongActivity]):
    """What a student's page sees of the band."""

    @property
    def moment(self) -> Moment | None:
        return self._activity.moment

    @property
    def tune(self) -> Tune:
        """In the key that the band is in."""
        activity = self._activity
        return (
            self.moment.timed.tune
            if self.moment
            else activity.chosen.current.applied_to(activity.tune)
        )

    @property
    def choices(self) -> PlayAlongChoices:
        return self._activity.chosen.current

    def watch(self, watcher: Callable[[], None]) -> Callable[[], None]:
        """Until the result is called."""
        self._activity.watchers.add(watcher)
        return lambda: self._activity.watchers.discard(watcher)
