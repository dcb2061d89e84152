import pytest

from woodshed.errors import WoodshedError
from woodshed.store.answers import people, person_named
from woodshed.store.database import Database
from woodshed.store.profiles import (
    ProfileError,
    add_profile,
    current_name,
    current_person,
    people_at_table,
    rename_profile,
    switch_to,
)


def test_the_first_profile_is_made_once():
    database = Database()
    assert current_person(database) == current_person(database) == person_named(database, "you")
    assert list(people(database).values()) == ["You"]


def test_renaming_keeps_a_profile_current():
    database = Database()
    add_profile(database, "Ada")
    you = person_named(database, "You")
    rename_profile(database, you, "  Zoe\u0308\n Li ")
    assert (current_person(database), current_name(database)) == (you, "Zoë Li")


def test_you_at_a_table_are_the_current_profile_and_nobody_sits_twice():
    database = Database()
    you, ada = current_person(database), add_profile(database, "Ada")
    switch_to(database, ada)
    assert people_at_table(database, ["You"]) == {"You": ada}
    assert people_at_table(database, ["You", "ada"]) == {"You": you, "ada": ada}


def test_a_student_is_never_taken_for_a_profile():
    database = Database()
    band = database.write("INSERT INTO classes (name, created_at) VALUES ('Band', 0)")
    student = database.write("INSERT INTO people (name, class_id) VALUES ('Ada', ?)", band)
    assert student not in (person_named(database, "Ada"), current_person(database))
    with pytest.raises(ProfileError):
        switch_to(database, student)


@pytest.mark.parametrize(
    ("name", "cause"), [(" \t", "Type a name"), ("x" * 41, "may have 40"), ("ADA", "already")]
)
def test_a_name_that_will_not_do_is_refused(name, cause):
    database = Database()
    add_profile(database, "Ada")
    with pytest.raises(WoodshedError, match=cause):
        add_profile(database, name)
