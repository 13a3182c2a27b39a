package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"
)

// A Document is what has been read of one file of the matter.
type Document struct {
	Folder, Name string // the name is a path within the folder
	Stamp        string // changes when the file does
	Sum          string // of its content, and of how that was read
	Skipped      string // why it has no pages
	Pages        []string
	Meanings     []byte // of its passages; nil until all have been embedded
}

// PutDocument adds a document, or replaces the one of its name.
func (s *Store) PutDocument(ctx context.Context, d Document) error {
	return s.put(ctx, "matter", s.keys.hash("document", []byte(d.Name)), d)
}

// DeleteDocument forgets a document.
func (s *Store) DeleteDocument(ctx context.Context, name string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM matter WHERE tag = ?`, s.keys.hash("document", []byte(name)))
	return err
}

// DeleteDocuments forgets the whole matter.
func (s *Store) DeleteDocuments(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM matter`)
	return err
}

// Documents returns them all, by name.
func (s *Store) Documents(ctx context.Context) (all []Document, err error) {
	err = s.each(ctx, func(rows *sql.Rows) error {
		var tag, sealed []byte
		if err := rows.Scan(&tag, &sealed); err != nil {
			return err
		}
		all = append(all, Document{})
		return s.keys.open(identify("matter", tag), sealed, &all[len(all)-1])
	}, `SELECT tag, sealed FROM matter`)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(all, func(a, b Document) int { return strings.Compare(a.Name, b.Name) })
	return all, nil
}
