package judge

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/shell"
)

// database lets a client run only queries that are in sight and plainly read.
func (h *hearing) database(name string, args []string, c shell.Command) bool {
	var queries []string
	reads := true
	switch name {
	case "sqlite3", "duckdb":
		o := parse(args, "-separator")
		h.read(at(o.operands, 0))
		queries, reads = from(o.operands, 1), !anyAmong("-cmd -init --cmd --init -A", args)
	case "psql", "mysql", "mariadb":
		o := parse(args, "-c -e --command --execute -h -U -u -d")
		if queries = o.values("-c -e --command --execute"); o.has("-l") {
			queries = append(queries, `\l`)
		}
		reads = !o.mayHave("-f --file -o --output -L --init-command --pager --tee")
	case "redis-cli":
		o := parse(args, "-h -p -n")
		if among("ping info get keys scan ttl type exists dbsize llen lrange hget hgetall smembers", strings.ToLower(at(o.operands, 0))) && !o.has("--eval") {
			return true
		}
	case "mongo", "mongosh", "dropdb", "createdb", "pg_restore", "pg_dump", "mysqladmin", "mysqldump":
	default:
		return false
	}
	if c.Piped {
		queries = append(queries, c.Input)
	}
	if !reads || len(queries) == 0 || slices.ContainsFunc(queries, func(q string) bool { return !readsOnly(q) }) {
		h.hold(Database, "use a database: "+spell(name, args))
	}
	return true
}

func readsOnly(query string) bool {
	query = strings.ToLower(query)
	for statement := range strings.FieldsFuncSeq(query, func(c rune) bool { return c == ';' }) {
		words := strings.FieldsFunc(statement, func(c rune) bool { return strings.ContainsRune(" \t\r\n(),*/", c) })
		if len(words) > 0 && !among(`select with show describe explain pragma .tables .schema .indexes \d \d+ \dt \di \dn \l`, words[0]) ||
			anyAmong("insert update delete drop alter create truncate grant into merge call copy setval .shell .system .output .once .read .import", words) ||
			at(words, 0) == "pragma" && strings.Contains(statement, "=") {
			return false
		}
	}
	return !mentions(query, `\! \g \o \i \copy pg_terminate pg_read pg_shadow pg_authid lo_ dblink load_ readfile writefile `+shell.Unknown+" "+shell.Some)
}
