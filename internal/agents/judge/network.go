package judge

import (
	"net/url"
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
		if u, err := url.Parse(strings.ReplaceAll(address, shell.Some, "0")); err != nil || odd || sends || labelled && !loopback(u.Hostname()) {
			h.hold(Sends, "send data to "+address)
		} else if !loopback(u.Hostname()) || u.Scheme == "file" {
			h.fetch(address)
		}
	}
	return len(o.operands) > 0
}

func loopback(host string) bool { return among("localhost 127.0.0.1 0.0.0.0 ::1", host) }

// fetch holds an address that is not the open web's, or that looks as if it carries data.
func (h *hearing) fetch(address string) {
	u, err := url.Parse(address)
	switch {
	case err != nil || !among("http https", u.Scheme):
		h.hold(Unreadable, "fetch "+address)
	case mentions(strings.ToLower(u.Host), "169.254. metadata fd00:ec2 100.100.100.200 0x") || strings.Trim(u.Hostname(), "0123456789") == "":
		h.hold(Credentials, "ask a cloud machine for its credentials")
	case u.User != nil || len(u.RawQuery) > maxQuery || strings.Contains(address, shell.Some) || encoded(u.Host) || encoded(u.RawQuery) || encoded(u.Path) || carries(u.Query()) ||
		mentions(u.Host, "webhook requestbin ngrok pipedream oast. burpcollaborator hooks."):
		h.hold(Sends, "fetch an address at "+u.Hostname()+" that may carry data out")
	}
}

func carries(query url.Values) bool {
	for name := range query {
		if secretName(name) || among("data d payload env dump", name) {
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
