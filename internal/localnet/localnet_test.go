package localnet

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// The dialer's own check is called directly: nothing is dialled.
func TestDialerAdmitsOnlyLoopbackAndPrivate(t *testing.T) {
	for address, inside := range map[string]bool{
		"127.0.0.1:80": true, "127.8.9.1:80": true, "[::1]:80": true, "10.1.2.3:80": true, "172.16.0.1:80": true,
		"172.31.255.255:80": true, "192.168.1.9:80": true, "[fd12:3456::1]:80": true, "[::ffff:192.168.1.9]:80": true,

		"172.32.0.1:80": false, "192.0.2.1:80": false, "[2001:db8::1]:80": false, "[::ffff:192.0.2.1]:80": false,
		"169.254.1.1:80": false, "[::ffff:169.254.1.1]:80": false, "[fe80::1%eth0]:80": false, "100.64.0.1:80": false,
		"[fd00:ec2::1]:80": false, "[fd00:ec2::1%eth0]:80": false, "[fd20:ce::1]:80": false, "[64:ff9b::a00:1]:80": false,
		"0.0.0.0:80": false, "[::]:80": false, "224.0.0.1:80": false, "/run/some.sock": false, "": false,
	} {
		err := Dialer().ControlContext(t.Context(), "tcp", address, nil)
		if inside && err != nil || !inside && !errors.Is(err, ErrOutside) {
			t.Errorf("%q: got %v, want inside = %v", address, err, inside)
		}
	}
}

func TestCheckURL(t *testing.T) {
	for raw, want := range map[string]string{
		"http://127.0.0.1:11434/v1": "", "HTTPS://box.lan/v1": "", "http://[::1]:8000": "",
		"http://192.0.2.1/v1": "not a loopback", "http://[fe80::1%25eth0]/": "not a loopback",
		"localhost:11434": "must look like", "file:///v1": "must look like", "http://": "must look like", "": "must look like",
		"http://me:hunter2@127.0.0.1": "password", "http://me:hunter2@[::1": "must look like",
	} {
		_, err := CheckURL(raw)
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2")) {
			t.Errorf("%q: got %v, want %q", raw, err, want)
		}
	}
}

func TestClientUsesNoProxyAndFollowsNoRedirect(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			t.Error("the redirect was followed")
			return
		}
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	}))
	defer server.Close()
	client := Client()
	if client.Transport.(*http.Transport).Proxy != nil {
		t.Error("the client would use a proxy")
	}
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
	response, err := client.Do(request)
	if !errors.Is(err, ErrRedirect) {
		t.Fatalf("got %v", err)
	}
	_ = response.Body.Close()
}
