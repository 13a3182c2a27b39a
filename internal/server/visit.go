package server

import (
	"context"
	"crypto/sha256"
	"net/http"
	"strings"
)

// maxOpenBytes is all that a stranger may make Sotto read.
const maxOpenBytes = 64 << 10

var (
	errOtherHost   = Refuse(http.StatusMisdirectedRequest, "misdirected_request", "this host name is not Sotto's")
	errOtherOrigin = Refuse(http.StatusForbidden, "other_origin", "requests from another origin are refused")
	errLargeOpen   = Refuse(http.StatusRequestEntityTooLarge, "too_large", "the request is over the limit of 64 KiB")
)

// A visit is one request to a route of the web app.
type visit struct {
	browsers Browsers
	response http.ResponseWriter
	request  *http.Request
	body     []byte
	signed   bool

	wallCheck WallCheck
}

func (v *visit) digest() [32]byte {
	body := sha256.Sum256(v.body)
	return sha256.Sum256(append(body[:], v.request.Method+" "+v.request.URL.RequestURI()...))
}

// originOf returns where the caller believes Sotto to be, if it is one of Sotto's addresses and the page is from there.
// Forwarding headers count for nothing, since any local process could write them.
func (s *Server) originOf(r *http.Request) (string, error) {
	origin := ""
	if callerOf(r.Context()).socket || isLoopbackHost(r.Host) {
		if origin = "http://" + r.Host; r.TLS != nil {
			origin = "https://" + r.Host
		}
	}
	if s.Browsers != nil {
		for _, address := range s.Browsers.Addresses() {
			if _, host, _ := strings.Cut(address, "://"); strings.EqualFold(host, strings.TrimSuffix(r.Host, ":443")) {
				origin = address
			}
		}
	}
	if origin == "" {
		return "", errOtherHost
	}
	if claimed := r.Header.Get("Origin"); claimed != "" && claimed != origin {
		return "", errOtherOrigin
	}
	return origin, nil
}

// serveVisit admits a browser by its cookies, for as long as they are good.
func (s *Server) serveVisit(w http.ResponseWriter, r *http.Request, route webRoute, origin string) error {
	// A page on another port of this host is sent the cookies, and its images carry no Origin.
	if site := r.Header.Get("Sec-Fetch-Site"); route.access != Open && (site == "same-site" || site == "cross-site") {
		return errOtherOrigin
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	c := caller{visit: &visit{browsers: s.Browsers, response: w, request: r, wallCheck: s.wallCheck}}
	if s.Browsers != nil {
		c.browser = s.Browsers.Identify(r.WithContext(ctx), origin)
	}
	c.browser.Origin = origin
	err := route.access.check(c.browser)
	if err != nil {
		return err
	}
	limit := jsonBody
	if route.access == Open {
		limit = bodyLimit{bytes: maxOpenBytes, tooLarge: errLargeOpen}
	} else if route.raw {
		limit = uploadBody
	}
	if c.visit.body, err = readBody(w, r, limit); err != nil {
		return err
	}
	// Only what stays open is cut short: a change that revokes its own caller must still be finished.
	if route.raw && route.access != Open {
		defer context.AfterFunc(s.closing, cancel)()
		go func() {
			select {
			case <-c.browser.Done:
				cancel()
			case <-ctx.Done():
			}
		}()
	}
	s.mux.ServeHTTP(w, r.WithContext(context.WithValue(ctx, callerKey{}, c)))
	return nil
}
