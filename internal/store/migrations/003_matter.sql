-- +goose Up

CREATE TABLE matter (tag BLOB PRIMARY KEY, sealed BLOB NOT NULL) STRICT;
