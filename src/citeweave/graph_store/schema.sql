CREATE TABLE library (
    graph_revision TEXT NOT NULL,
    vector_revision TEXT NOT NULL,
    next_key INTEGER NOT NULL,
    citations_written INTEGER NOT NULL
);
INSERT INTO library VALUES (hex(randomblob(16)), hex(randomblob(16)), 0, 0);

-- The latest writes. Here and below, a list of keys is a blob of little-endian int32.
CREATE TABLE journal (
    number INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    replaced_revision TEXT NOT NULL UNIQUE,
    keys BLOB NOT NULL
);
CREATE INDEX journal_by_kind ON journal (kind);

-- Bulky rows are kept in the order written, with the key in an index. Ordered by key, each stub
-- that became a paper would split a page in the middle of the file.
CREATE TABLE papers (
    key INTEGER NOT NULL UNIQUE,
    stub INTEGER NOT NULL,
    references_known INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    year INTEGER,
    paper TEXT NOT NULL  -- JSON
);
-- Lets whole-library reads pass over the text.
CREATE INDEX outlines ON papers (key, stub, references_known, fingerprint, year);

CREATE TABLE dossiers (key INTEGER NOT NULL UNIQUE, dossier TEXT NOT NULL);
CREATE TABLE bodies (name TEXT PRIMARY KEY, body TEXT NOT NULL);

CREATE TABLE clues (
    clue TEXT NOT NULL,
    key INTEGER NOT NULL,
    names_it INTEGER NOT NULL,
    is_cited INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (clue, key)
) WITHOUT ROWID;

CREATE TABLE notes (kind TEXT NOT NULL, key TEXT NOT NULL, note TEXT NOT NULL, PRIMARY KEY (kind, key));

CREATE TABLE reference_lists (
    citing INTEGER NOT NULL UNIQUE,
    era INTEGER NOT NULL,
    cited BLOB NOT NULL
);

-- The same citations, by cited paper. Those written at about one time share an era, so that a batch
-- rewrites a few megabytes of this table, and not a page for each citation.
CREATE TABLE citers (
    era INTEGER NOT NULL,
    cited INTEGER NOT NULL,
    citing INTEGER NOT NULL,
    PRIMARY KEY (era, cited, citing)
) WITHOUT ROWID;

CREATE TABLE paragraphs (
    citing INTEGER NOT NULL,
    position INTEGER NOT NULL,
    section TEXT NOT NULL,
    page INTEGER,
    turns TEXT,  -- JSON pairs of an offset and the later page that starts there
    text TEXT NOT NULL,
    PRIMARY KEY (citing, position)
);

-- One row for each in-text citation. Offsets count characters in the paragraph's text.
CREATE TABLE contexts (
    citing INTEGER NOT NULL,
    position INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    cited INTEGER NOT NULL,
    marker_start INTEGER NOT NULL,
    marker_end INTEGER NOT NULL,
    sentence_start INTEGER NOT NULL,
    sentence_end INTEGER NOT NULL,
    PRIMARY KEY (citing, position, ordinal)
) WITHOUT ROWID;
CREATE INDEX contexts_by_cited ON contexts (cited);

CREATE TABLE vectors (
    key INTEGER NOT NULL,
    encoder TEXT NOT NULL,
    fingerprint INTEGER NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (key, encoder)
);
CREATE INDEX embedded ON vectors (encoder, key, fingerprint);
