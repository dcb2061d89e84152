CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    deal TEXT NOT NULL,  -- a record with no moves
    finished INTEGER NOT NULL DEFAULT 0,
    started_at REAL NOT NULL,
    played_at REAL NOT NULL
);
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    person_id INTEGER REFERENCES people,
    bot TEXT,
    token TEXT NOT NULL,
    help TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
);
CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- from 1
    move TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
);
CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people,
    game_id INTEGER REFERENCES games,
    move_number INTEGER,
    skill TEXT NOT NULL,
    chord TEXT,  -- null where several chords were still possible
    candidates TEXT NOT NULL,  -- a JSON list
    response TEXT NOT NULL,
    correct INTEGER NOT NULL,
    first_try INTEGER NOT NULL,
    help TEXT NOT NULL,
    seconds REAL NOT NULL,
    answered_at REAL NOT NULL
);
CREATE INDEX answers_by_game ON answers (game_id);
CREATE INDEX answers_by_person ON answers (person_id, answered_at);
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
);
