-- +goose Up

-- Timers, alarms, reminders, list items and memories. Which of them a row is, and when it falls due, is sealed too.
CREATE TABLE agenda (id INTEGER PRIMARY KEY, owner BLOB NOT NULL, sealed BLOB NOT NULL) STRICT;
CREATE INDEX agenda_by_owner ON agenda (owner);
