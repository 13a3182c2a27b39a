package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/sotto/sotto/internal/lazy"
)

// The roles of members.
const (
	RoleOwner  = "owner"
	RoleMember = "member"
	RoleChild  = "child"
)

var namePattern = lazy.Regexp(`^[\pL\pN][\pL\pM\pN '’._-]*$`)

// isName counts apart from the pattern, where a bound would cost every start of the program 20 ms.
func isName(text string) bool {
	return utf8.RuneCountInString(text) <= 64 && namePattern().MatchString(text)
}

// A Member is someone whom the household has enrolled.
type Member struct {
	Name           string          `json:"name"`
	Role           string          `json:"role"`
	SharesPersonal bool            `json:"shares_personal"` // other members may hear what is merely personal
	Voice          json.RawMessage `json:"voice,omitempty"`
	Face           json.RawMessage `json:"face,omitempty"`
}

// Check refuses a name or role that cannot be stored.
func (m Member) Check() error {
	if !isName(m.Name) {
		return errors.New("a name is 1 to 64 letters or digits, and may have spaces, dots, hyphens and apostrophes inside")
	}
	if !slices.Contains([]string{RoleOwner, RoleMember, RoleChild}, m.Role) {
		return fmt.Errorf("unknown role %.20q: use owner, member or child", m.Role)
	}
	return nil
}

// SameName reports whether two names are one member's. Case and spacing do not count.
func SameName(a, b string) bool { return foldName(a) == foldName(b) }

func foldName(name string) string {
	name = strings.ReplaceAll(strings.Join(strings.Fields(name), " "), "’", "'")
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(name)))
}

// tag stands for a member in the clear columns.
func (s *Store) tag(member string) []byte { return s.keys.hash("member", []byte(foldName(member))) }

// Members returns everyone enrolled, by name.
func (s *Store) Members(ctx context.Context) ([]Member, error) {
	var members []Member
	err := s.each(ctx, func(rows *sql.Rows) error {
		var tag, sealed []byte
		if err := rows.Scan(&tag, &sealed); err != nil {
			return err
		}
		members = append(members, Member{})
		return s.keys.open(identify("members", tag), sealed, &members[len(members)-1])
	}, `SELECT tag, sealed FROM members`)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(members, func(a, b Member) int { return strings.Compare(a.Name, b.Name) })
	return members, nil
}

// Member returns the member of that name, if there is one.
func (s *Store) Member(ctx context.Context, name string) (m Member, found bool, err error) {
	found, err = s.get(ctx, "members", s.tag(name), &m)
	return m, found, err
}

// PutMember adds a member, or replaces the one of the same name.
func (s *Store) PutMember(ctx context.Context, m Member) error {
	if err := m.Check(); err != nil {
		return err
	}
	return s.put(ctx, "members", s.tag(m.Name), m)
}

// DeleteMember removes a member's name and profiles.
func (s *Store) DeleteMember(ctx context.Context, name string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM members WHERE tag = ?`, s.tag(name))
	return err
}
