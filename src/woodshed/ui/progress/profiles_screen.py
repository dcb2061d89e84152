"""The people who share this computer, and their answers going out and coming in."""

from datetime import date
from functools import partial

import flet as ft

from woodshed.errors import WoodshedError
from woodshed.store.profiles import YOU
from woodshed.transfer.backup import how_to_restore
from woodshed.transfer.local_profiles import LocalProfiles
from woodshed.transfer.profile_file import LARGEST, SUFFIX, Profile
from woodshed.ui.progress.keeping import news_of
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import flowing, panel
from woodshed.ui.widgets.buttons import button, small_button
from woodshed.ui.widgets.chord_sheet import caution
from woodshed.ui.widgets.chrome import scrolling_page
from woodshed.ui.widgets.file_button import FileButton, file_name
from woodshed.ui.widgets.inputs import pills
from woodshed.ui.widgets.small_forms import Deletion, NameForm
from woodshed.ui.widgets.words import counted, installed_only, text


class ProfilesScreen(Screen):
    """The Profiles page."""

    news = ""
    fault = ""
    namesake: Profile | None = None  # a file with a profile's name, but none of its answers

    def __init__(self, session: PageSession, profiles: LocalProfiles) -> None:
        super().__init__(session)
        self._profiles = profiles
        self._shown = self._profiles.current()  # another tab may switch meanwhile
        self._adding = NameForm(self, "Name", "Add the profile", self._add)
        self._renaming = NameForm(self, "New name", "Save the name", self._rename)
        self._deletion = Deletion(self, self._delete)
        self._file_button = FileButton(session, self._receive, LARGEST)

    def draw(self) -> ft.Control:
        self._shown = self._profiles.current()
        sections = [self._everyone(), self._current(), self._backup()]
        return scrolling_page(self.session, "Profiles", sections)

    def _everyone(self) -> ft.Control:
        add = button("Add a profile", self._adding.open, ft.Icons.PERSON_ADD)
        parts = [
            pills(self._profiles.names(), self._shown, self._switch),
            self._adding.draw()
            if self._adding.is_open
            else flowing([add, self._file_button.draw("Import")]),
        ]
        if self.namesake:
            parts.append(self._which(self.namesake))
        if self.fault:
            parts.append(caution(self.fault))
        if self.news:
            parts.append(ft.Semantics(live_region=True, content=text(self.news)))
        return panel("Who is practising?", parts)

    def _which(self, profile: Profile) -> ft.Control:
        def take(person_id: int | None) -> None:
            if self.namesake:
                self.namesake = None
                self.session.start(self._import(profile, person_id))

        known = self._profiles.called(profile.name)
        answers = [
            small_button("Yes, put them together", partial(take, known)),
            small_button(f"No, add {self._profiles.free_name(profile.name)}", partial(take, None)),
            small_button("Cancel", partial(setattr, self, "namesake", None)),
        ]
        words = f"There is a profile called {profile.name} already. Is this the same person?"
        return panel("", [text(words), flowing(answers)])

    def _current(self) -> ft.Control:
        session, profiles, person = self.session, self._profiles, self._shown
        name = profiles.name_of(person)
        if self._renaming.is_open:
            return panel(name, [self._renaming.draw()])
        saved = counted(profiles.answer_count(person), "answer")
        if self._deletion.is_open:
            what_goes = f"That is {saved}, and their games against bots."
            return panel(name, [self._deletion.draw(name, what_goes)])
        export = session.offer(file_name(name, SUFFIX), partial(profiles.export, person))
        csv = session.offer(file_name(name, ".csv"), partial(profiles.as_csv, person))
        actions = [
            small_button("See progress", partial(session.go, "/progress"), ft.Icons.INSIGHTS, True),
            small_button("Export", None, ft.Icons.DOWNLOAD, url=export),
            small_button("Download as CSV", None, ft.Icons.TABLE_CHART, url=csv),
            small_button("Rename", partial(self._renaming.open, name), ft.Icons.EDIT),
            self._deletion.button("Delete"),
        ]
        advice = " Rename it first, so that your teacher knows whose it is." if name == YOU else ""
        uses = "or for another computer"
        if profiles.copies:
            uses = "for another device, and in case this browser clears its storage"
        about = f"{saved} saved. Export it to hand in homework, {uses}.{advice}"
        return panel(name, [text(about, 15, theme.MUTED), flowing(actions, 6)])

    def _backup(self) -> ft.Control:
        if not self.session.files.can_make(".zip"):
            return installed_only("Backups of everything in one file")
        url = self.session.offer(f"woodshed-{date.today()}.zip", self._profiles.backup)
        words = (
            "One file with every profile, class, game and lesson. To put it back, "
            f"{how_to_restore()}"
        )
        download = small_button("Download a backup", None, ft.Icons.ARCHIVE, url=url)
        return panel(
            "Everything on this computer", [text(words, 15, theme.MUTED), flowing([download])]
        )

    def _switch(self, person_id: int) -> None:
        self._profiles.switch_to(person_id)
        self.news = self.fault = ""
        self._renaming.close()
        self._deletion.ask(False)

    def _add(self, name: str) -> None:
        self._switch(self._profiles.add(name))

    def _rename(self, name: str) -> None:
        self._profiles.rename(self._shown, name)

    async def _delete(self) -> None:
        name = self._profiles.name_of(self._shown)
        self.fault = await self._profiles.delete(self._shown)
        self.news = f"{name} has been deleted."

    async def _receive(self, name: str, data: bytes) -> None:
        profiles = self._profiles
        self.namesake, self.fault, self.news = None, "", "Reading the file…"
        try:
            profile = await profiles.read(name, data)
        except WoodshedError as error:
            self.news, self.fault = "", str(error)
            return
        holder = await profiles.holder_of(profile)
        known = profiles.called(profile.name)
        # Everybody starts as You, so on a teacher's computer that file may be any student's.
        may_be_anyones = profile.name == YOU and self.session.holds_classes
        is_in_doubt = known and (may_be_anyones or profiles.answer_count(known))
        if is_in_doubt and profile.answers and not holder:
            self.news, self.namesake = "", profile
        else:
            await self._import(profile, holder or known)

    async def _import(self, profile: Profile, into: int | None) -> None:
        self.news = "Importing…"
        try:
            arrival = await self._profiles.bring_in(profile, into)
        finally:
            self.news = ""
        is_another = arrival.person_id != self._shown
        name = self._profiles.name_of(arrival.person_id)
        self._switch(arrival.person_id)
        self.news = news_of(arrival, name) + f" Practice here now counts for {name}." * is_another
