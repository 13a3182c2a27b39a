package sqlstore

import (
	"fmt"
	"strings"
)

// migrations are run in order, each once. They share the writers' lock, so daemons may start together.
var migrations = []string{`
	CREATE TABLE approval_requests (
		id     {name} PRIMARY KEY,
		caller {name} NOT NULL,
		shelf  INTEGER NOT NULL,
		due    BIGINT NOT NULL,
		body   {bytes} NOT NULL
	);
	CREATE INDEX approval_requests_due ON approval_requests (shelf, due);
	CREATE INDEX approval_requests_waiting ON approval_requests (caller, shelf) WHERE shelf = 0;
	CREATE TABLE approval_accounts (id {name} PRIMARY KEY, body {bytes} NOT NULL);
	CREATE TABLE approval_keys (id {name} PRIMARY KEY, holder {name} NOT NULL, body {bytes} NOT NULL);
	CREATE INDEX approval_keys_holder ON approval_keys (holder)`,
}

func (t *tx) migrate() error {
	if err := t.exec(`CREATE TABLE IF NOT EXISTS approval_migrations (version INTEGER PRIMARY KEY)`); err != nil {
		return err
	}
	version, err := t.number(`SELECT COALESCE(MAX(version), 0) FROM approval_migrations`)
	if err != nil {
		return err
	}
	if version > len(migrations) {
		return fmt.Errorf("they have format %d, and this program reads up to format %d: upgrade it", version, len(migrations))
	}
	name := "TEXT"
	if t.dialect.BinaryNames {
		name = t.dialect.Bytes
	}
	types := strings.NewReplacer("{bytes}", t.dialect.Bytes, "{name}", name)
	for ; version < len(migrations); version++ {
		if err := t.exec(types.Replace(migrations[version])); err != nil {
			return err
		}
		if err := t.exec(`INSERT INTO approval_migrations (version) VALUES ($1)`, version+1); err != nil {
			return err
		}
	}
	return nil
}
