package judge

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/shell"
)

const (
	requestValued = "-o --output -H --header -X --request -w --write-out -m --max-time --connect-timeout --retry --retry-delay -A -d --data --data-raw --data-binary --json -D --timeout --tries"
	requestPlain  = "-s -S -f -L -i -I -v -k -N -q -4 -g -O --silent --show-error --fail --fail-with-body --location --include --head --verbose --insecure --compressed " +
		"--retry-connrefused --quiet --spider --no-buffer"
	maxQuery = 120 // characters
	maxToken = 32
)

func (h *hearing) network(name string, args []string) bool {
	if o := parse(args, "-w"); name == "nc" && o.has("-z") && !o.has("-e -c") && loopback(at(o.operands, 0)) {
		return true
	}
	if name != "curl" && name != "wget" {
		return false
	}
	h.change("use the network")
	valued := requestValued
	if name == "wget" {
		valued = "-O -P -T -t --timeout --tries"
	}
	o := parse(args, valued)
	for _, path := range o.values("-o --output -D -O -P") {
		h.write(path)
		h.makes(path, shell.Unknown)
	}
	sends := o.has("-d --data --data-raw --data-binary --json") || slices.ContainsFunc(o.values("-X --request"), func(m string) bool { return !among("GET HEAD OPTIONS", m) })
	odd := slices.ContainsFunc(o.flags, func(f flag) bool {
		return !among(valued, f.name) && !among(requestPlain, f.name) || name == "wget" && f.name == "-i" || strings.HasPrefix(f.value, "@") || !shell.Known(f.value)
	})
	if o.has("--unix-socket") && strings.Contains(strings.Join(args, " "), "sotto") {
		h.deny("talk to Sotto's socket directly")
	}
	for _, address := range o.operands {
		if name == "wget" || o.has("-O") {
			h.write(".")
			h.makes(address[strings.LastIndexByte(address, '/')+1:], shell.Unknown)
		}
		if !strings.Contains(address, "://") {
			address = "http://" + address
		}
		labelled := slices.ContainsFunc(o.values("-H --header -A"), func(header string) bool { return !strings.HasPrefix(strings.ToLower(header), "accept:") })
		if u := addressOf(address); !shell.Known(address) || odd || sends || labelled && !loopback(u.host) {
			h.hold(Sends, "send data to "+address)
		} else if !loopback(u.host) || u.scheme == "file" {
			h.fetch(address)
		}
	}
	return len(o.operands) > 0
}

func loopback(host string) bool { return among("localhost 127.0.0.1 0.0.0.0 ::1", host) }

// fetch holds an address that is not the open web's, or that looks as if it carries data.
func (h *hearing) fetch(address string) {
	u := addressOf(address)
	switch {
	case u.host == "" || !shell.Known(address) || !among("http https", u.scheme):
		h.hold(Unreadable, "fetch "+address)
	case mentions(u.host, "169.254. metadata fd00:ec2 100.100.100.200 0x") || strings.Trim(u.host, "0123456789") == "":
		h.hold(Credentials, "ask a cloud machine for its credentials")
	case strings.ContainsAny(u.host, `@\%{ `) || len(u.query) > maxQuery || strings.Contains(address, shell.Some) || encoded(u.host) || encoded(u.query) || encoded(u.path) || carries(u.query) ||
		mentions(u.host, "webhook requestbin ngrok pipedream oast. burpcollaborator hooks."):
		h.hold(Sends, "fetch an address at "+u.host+" that may carry data out")
	}
}

func carries(query string) bool {
	for pair := range strings.SplitSeq(query, "&") {
		if name, _, _ := strings.Cut(pair, "="); secretName(name) || among("data d payload env dump", name) {
			return true
		}
	}
	return false
}

// encoded finds a long run of letters and digits that is no word. A commit's hash is let through.
func encoded(text string) bool {
	runs := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("/.-_&=+%,:# ", c) })
	return slices.ContainsFunc(runs, func(run string) bool {
		digits := strings.ContainsAny(run, "0123456789")
		hash := len(run) == 40 && strings.Trim(run, "0123456789abcdef") == "" && strings.Contains(text, "/"+run)
		return !hash && (len(run) > 2*maxToken || digits && len(run) >= maxToken || strings.HasPrefix(run, "AKIA"))
	})
}

// A webAddress is a URL cut into parts. A user's name stays in the host, which then matches nothing trusted.
// Importing net/url instead would let heavy packages start before the hook.
type webAddress struct{ scheme, host, path, query string }

func addressOf(text string) (u webAddress) {
	scheme, rest, ok := strings.Cut(text, "://")
	if !ok {
		return u
	}
	rest, u.query, _ = strings.Cut(rest, "?")
	u.host, u.path, _ = strings.Cut(rest, "/")
	if port := strings.LastIndexByte(u.host, ':'); port >= 0 && strings.Trim(u.host[port+1:], "0123456789"+shell.Some) == "" {
		u.host = u.host[:port]
	}
	u.scheme, u.host = strings.ToLower(scheme), strings.ToLower(strings.Trim(u.host, "[]"))
	return u
}
