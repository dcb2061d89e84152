-- The review schedule. It is worked out from the answers, so it can always be made again.
CREATE TABLE cards (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    skill TEXT NOT NULL,
    chord TEXT NOT NULL,
    due REAL NOT NULL,
    reviewed_at REAL NOT NULL,
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    state INTEGER NOT NULL,
    step INTEGER,
    missed INTEGER NOT NULL,  -- at the last review
    PRIMARY KEY (person_id, skill, chord)
) WITHOUT ROWID;
CREATE TABLE scheduled (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    answer_id INTEGER NOT NULL  -- the last one that the cards take account of
);
-- Progress reads only these, so it stays quick however many answers there are.
CREATE INDEX unaided_by_time ON answers (person_id, answered_at, skill, correct, seconds)
    WHERE first_try AND help <> 'learn';
CREATE INDEX unaided_by_chord ON answers (person_id, chord, answered_at, skill, correct)
    WHERE first_try AND help <> 'learn';
