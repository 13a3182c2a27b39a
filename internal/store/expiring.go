package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// How long things are kept. SetRetentionDays changes the first for transcripts and visitors.
const (
	Retention     = 7 * 24 * time.Hour
	IdleRetention = 24 * time.Hour
)

// A Transcript is one thing that was said.
type Transcript struct {
	Time   time.Time `json:"time"`
	Room   string    `json:"room"`
	Member string    `json:"member"` // the speaker or, for a reply, the addressee; "" is a guest
	Text   string    `json:"text"`
	Idle   bool      `json:"idle"`  // not addressed to the assistant
	Reply  bool      `json:"reply"` // said by the assistant
}

// A Message is text that was kept from the room and left for one member.
type Message struct {
	Time time.Time `json:"time"`
	Text string    `json:"text"`
}

// A Visitor is an unknown face, as a camera saw it.
type Visitor struct {
	Time     time.Time `json:"time"`
	Room     string    `json:"room"`
	Snapshot []byte    `json:"snapshot"` // JPEG
}

// AddTranscript keeps something said. Of a guest's idle chatter it keeps only the time and the room.
func (s *Store) AddTranscript(ctx context.Context, t Transcript) error {
	days, err := s.RetentionDays(ctx)
	if err != nil {
		return err
	}
	keep := time.Duration(days) * day
	if t.Idle {
		keep = IdleRetention
		if foldName(t.Member) == "" {
			t.Text = ""
		}
	}
	return s.add(ctx, "transcripts", t.Member, t.Time.Add(keep), t)
}

// Transcripts returns what one member said and was told, oldest first. The member "" is the guests.
func (s *Store) Transcripts(ctx context.Context, member string) ([]Transcript, error) {
	return list[Transcript](ctx, s, "transcripts", member)
}

// Deliver leaves text in a member's inbox.
func (s *Store) Deliver(ctx context.Context, now time.Time, member, text string) error {
	if foldName(member) == "" {
		return errors.New("a guest has no inbox")
	}
	return s.add(ctx, "inbox", member, now.Add(Retention), Message{now, text})
}

// Inbox returns a member's messages, oldest first.
func (s *Store) Inbox(ctx context.Context, member string) ([]Message, error) {
	return list[Message](ctx, s, "inbox", member)
}

// AddVisitor keeps a visitor's snapshot.
func (s *Store) AddVisitor(ctx context.Context, now time.Time, room string, jpeg []byte) error {
	days, err := s.RetentionDays(ctx)
	if err != nil {
		return err
	}
	return s.add(ctx, "visitors", "", now.Add(time.Duration(days)*day), Visitor{now, room, jpeg})
}

// Prune erases whatever has outlived its retention, from the database and from its journal.
func (s *Store) Prune(ctx context.Context, now time.Time) error {
	_, err := s.db.ExecContext(ctx, `
		DELETE FROM transcripts WHERE expires <= ?1;
		DELETE FROM inbox WHERE expires <= ?1;
		DELETE FROM visitors WHERE expires <= ?1`, now.Unix())
	if err != nil {
		return err
	}
	return errors.Join(s.expireAsked(ctx, now), s.emptyJournal(ctx), s.removeAbandonedCopies())
}

// emptyJournal holds up writers while it waits for readers, so it soon gives up and leaves the work to the next call.
func (s *Store) emptyJournal(ctx context.Context) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	_, err = conn.ExecContext(ctx, `PRAGMA busy_timeout(50); PRAGMA wal_checkpoint(TRUNCATE)`)
	_, restoreErr := conn.ExecContext(context.WithoutCancel(ctx), `PRAGMA `+usualPatience)
	return errors.Join(err, restoreErr, conn.Close())
}

func (s *Store) add(ctx context.Context, table, member string, expires time.Time, value any) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	var id int64
	if err := tx.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) + 1 FROM `+table).Scan(&id); err != nil {
		return err
	}
	owner := s.tag(member)
	sealed, err := s.keys.seal(expiringRow(table, id, owner, expires.Unix()), value)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO `+table+` VALUES (?, ?, ?, ?)`, id, owner, expires.Unix(), sealed); err != nil {
		return err
	}
	return tx.Commit()
}

func expiringRow(table string, id int64, owner []byte, expires int64) identity {
	return identify(table, number(id), owner, number(expires))
}

func list[T any](ctx context.Context, s *Store, table, member string) (values []T, err error) {
	err = eachKept(ctx, s, table, member, func(_ int64, value T) { values = append(values, value) }, `ORDER BY id`)
	if err != nil {
		return nil, err
	}
	return values, nil
}

// A Numbered value has its place in the order of keeping.
type Numbered[T any] struct {
	ID    int64
	Value T
}

// VisitorsBefore returns a page of the visitors numbered below before, newest first.
func (s *Store) VisitorsBefore(ctx context.Context, before int64, limit int) ([]Numbered[Visitor], error) {
	return page[Visitor](ctx, s, "visitors", "", before, limit)
}

// TranscriptsBefore returns a page of one member's transcripts numbered below before, newest first.
func (s *Store) TranscriptsBefore(ctx context.Context, member string, before int64, limit int) ([]Numbered[Transcript], error) {
	return page[Transcript](ctx, s, "transcripts", member, before, limit)
}

func page[T any](ctx context.Context, s *Store, table, member string, before int64, limit int) (values []Numbered[T], err error) {
	err = eachKept(ctx, s, table, member, func(id int64, value T) { values = append(values, Numbered[T]{id, value}) },
		`AND id < ? ORDER BY id DESC LIMIT ?`, before, limit)
	return values, err
}

func eachKept[T any](ctx context.Context, s *Store, table, member string, use func(int64, T), rest string, args ...any) error {
	owner := s.tag(member)
	return s.each(ctx, func(rows *sql.Rows) error {
		var id, expires int64
		var sealed []byte
		var value T
		if err := rows.Scan(&id, &expires, &sealed); err != nil {
			return err
		}
		if err := s.keys.open(expiringRow(table, id, owner, expires), sealed, &value); err != nil {
			return err
		}
		use(id, value)
		return nil
	}, `SELECT id, expires, sealed FROM `+table+` WHERE owner = ? `+rest, append([]any{owner}, args...)...)
}
