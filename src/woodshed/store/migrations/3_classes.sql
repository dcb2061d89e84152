CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    created_at REAL NOT NULL
);
-- A student is a person in a class. A profile is a person in none.
ALTER TABLE people ADD COLUMN class_id INTEGER REFERENCES classes;
CREATE TABLE meetings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    started_at REAL NOT NULL,
    ended_at REAL,
    code TEXT NOT NULL DEFAULT '',
    controls TEXT NOT NULL DEFAULT '{}'  -- JSON: locked, paused, muted and so on
);
CREATE TABLE attendance (
    meeting_id INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
    device TEXT NOT NULL,  -- a hash of its token
    person_id INTEGER REFERENCES people ON DELETE SET NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (meeting_id, device)
);
CREATE TABLE help_levels (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    help TEXT NOT NULL
);
CREATE TABLE activities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    meeting_id INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    lesson TEXT NOT NULL,  -- the text of the lesson file, as it was at the start
    started_at REAL NOT NULL,
    ended_at REAL,
    setup TEXT NOT NULL DEFAULT '{}',  -- JSON: the teacher's choices
    state TEXT NOT NULL DEFAULT '{}'  -- JSON: how far it has got
);
ALTER TABLE games ADD COLUMN activity_id INTEGER REFERENCES activities;
ALTER TABLE answers ADD COLUMN activity_id INTEGER REFERENCES activities;
CREATE INDEX answers_by_activity ON answers (activity_id) WHERE activity_id IS NOT NULL;
