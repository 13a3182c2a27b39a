package identity

import (
	"context"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"github.com/sotto/sotto/approval"
)

const localhost = "localhost"

// ParseAddress turns what a person typed into the origin that a browser would send from there.
func ParseAddress(text string) (string, error) {
	if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
		scheme := "https://"
		if name, _, _ := strings.Cut(text, ":"); strings.EqualFold(name, localhost) {
			scheme = "http://"
		}
		text = scheme + text
	}
	parsed, err := url.Parse(text)
	if err != nil || parsed.User != nil || strings.Trim(parsed.Path, "/") != "" || parsed.RawQuery != "" {
		return "", invalid("an address is a name and nothing more, such as https://sotto.example.net:8443")
	}
	host, err := idna.Lookup.ToASCII(parsed.Hostname())
	for _, spelling := range []string{parsed.Hostname(), host} { // wide digits become plain ones
		if _, err := netip.ParseAddr(spelling); err == nil {
			return "", errNotName
		}
	}
	if err == nil { // bytes that are not UTF-8 get through the first time, into a name that no browser accepts
		_, err = idna.Lookup.ToASCII(host)
	}
	if err != nil || slices.Contains(strings.Split(host, "."), "") {
		return "", invalid("that is not a host name")
	}
	if parsed.Scheme != "https" && (parsed.Scheme != "http" || host != localhost) {
		return "", invalid("browsers allow passkeys only over https, or at http://localhost")
	}
	origin := parsed.Scheme + "://" + host
	if parsed.Port() == "" {
		return origin, nil
	}
	port, err := strconv.ParseUint(parsed.Port(), 10, 16)
	if err != nil || port == 0 {
		return "", invalid("a port is a number from 1 to 65535")
	}
	if usual := map[string]uint64{"http": 80, "https": 443}; port != usual[parsed.Scheme] {
		origin += ":" + strconv.FormatUint(port, 10)
	}
	return origin, nil
}

func hostOf(origin string) string {
	parsed, err := url.Parse(origin)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// localOrigin is where a browser on this machine finds a listener such as 127.0.0.1:8765.
func localOrigin(listener string) string {
	return "http://" + localhost + listener[max(0, strings.LastIndexByte(listener, ':')):]
}

// Address is the settled origin, or "".
func (s *Service) Address() string { return s.state.Load().Address }

// Addresses implements server.Browsers: the settled origin, then the earlier ones that are still in use.
func (s *Service) Addresses() []string {
	st := s.state.Load()
	if st.Address == "" {
		return st.Former
	}
	return append([]string{st.Address}, st.Former...)
}

// Settle makes an origin from ParseAddress the address; "" leaves localhost alone. The caller has checked a signature or a link.
func (s *Service) Settle(ctx context.Context, address string) error {
	err := s.update(ctx, func(st *state) error {
		if st.Address != "" {
			st.Former = append(st.Former, st.Address)
		}
		st.Address, st.Former = address, slices.DeleteFunc(st.Former, func(former string) bool { return former == address })
		return nil
	})
	if err != nil {
		return err
	}
	if err := s.moveKeys(ctx, address); err != nil {
		return err
	}
	return s.sweep(ctx)
}

// Withdraw stops answering at an origin. If it was the address, the one before it is the address again.
func (s *Service) Withdraw(ctx context.Context, origin string) error {
	return s.update(ctx, func(st *state) error {
		left := slices.DeleteFunc(append(st.Former, st.Address), func(address string) bool { return address == origin })
		st.Address, st.Former = "", nil
		if last := len(left) - 1; last >= 0 {
			st.Address, st.Former = left[last], left[:last]
		}
		return nil
	})
}

// moveKeys lets a host name's passkeys sign at its new port, beside the one where each was made.
// They sign at no other, since any program on that host could serve a page there.
func (s *Service) moveKeys(ctx context.Context, origin string) error {
	s.keying.Lock()
	defer s.keying.Unlock()
	r, err := s.roll(ctx)
	if err != nil {
		return err
	}
	for _, key := range r.passkeys("", origin) {
		if slices.Contains(key.Passkey.Origins, origin) {
			continue
		}
		moved := *key.Passkey
		moved.Origins = []string{moved.Origins[0], origin}
		if err := s.replacePasskey(ctx, key, moved); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) replacePasskey(ctx context.Context, key approval.Key, with approval.Passkey) error {
	public, err := key.Public()
	if err == nil {
		_, err = s.house.Guard().RegisterPasskey(ctx, key.User, public, with)
	}
	return err
}
