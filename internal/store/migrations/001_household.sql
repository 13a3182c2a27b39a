-- +goose Up

-- Every "sealed" column is encrypted, and every "owner" or "tag" is a keyed hash of a name.

CREATE TABLE key_check (value BLOB NOT NULL) STRICT;

CREATE TABLE members (tag BLOB PRIMARY KEY, sealed BLOB NOT NULL) STRICT;
CREATE TABLE settings (tag BLOB PRIMARY KEY, sealed BLOB NOT NULL) STRICT;

CREATE TABLE transcripts (id INTEGER PRIMARY KEY, owner BLOB NOT NULL, expires INTEGER NOT NULL, sealed BLOB NOT NULL) STRICT;
CREATE INDEX transcripts_by_owner ON transcripts (owner);
CREATE INDEX transcripts_by_expiry ON transcripts (expires);

CREATE TABLE inbox (id INTEGER PRIMARY KEY, owner BLOB NOT NULL, expires INTEGER NOT NULL, sealed BLOB NOT NULL) STRICT;
CREATE INDEX inbox_by_owner ON inbox (owner);
CREATE INDEX inbox_by_expiry ON inbox (expires);

CREATE TABLE visitors (id INTEGER PRIMARY KEY, owner BLOB NOT NULL, expires INTEGER NOT NULL, sealed BLOB NOT NULL) STRICT;
CREATE INDEX visitors_by_expiry ON visitors (expires);

CREATE TABLE ledger (
    id       INTEGER PRIMARY KEY,
    time     INTEGER NOT NULL, -- microseconds since 1970
    kind     TEXT NOT NULL,
    request  TEXT NOT NULL,
    sealed   BLOB NOT NULL, -- the other fields: a room, a target or a rule may be named after a member
    previous BLOB NOT NULL, -- the hash of the entry before
    hash     BLOB NOT NULL  -- keyed, over every other column; "sealed" by its digest, which a redaction keeps
) STRICT;
CREATE INDEX ledger_by_request ON ledger (request);
