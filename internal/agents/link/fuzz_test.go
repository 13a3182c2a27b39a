package link

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/agents"
)

func FuzzReply(f *testing.F) {
	for _, seed := range []string{`200 OK` + "\r\n\r\n" + `{"proceed":true,"signed":true}`, "200 OK\r\n\r\n{}", "403 No\r\n\r\n" + `{"proceed":true}`, "200 "} {
		f.Add("HTTP/1.0 " + seed)
	}
	dir, err := os.MkdirTemp("", "link") // a test's own folder is too long for a socket on macOS
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = os.RemoveAll(dir) })
	daemon, err := net.Listen("unix", filepath.Join(dir, "s"))
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = daemon.Close() })
	f.Fuzz(func(t *testing.T, reply string) {
		for _, ruling := range []agents.Ruling{agents.Hold, agents.Deny} {
			go func() {
				if conn, err := daemon.Accept(); err == nil {
					defer conn.Close()
					_, _ = conn.Read(make([]byte, 4096))
					_, _ = io.WriteString(conn, reply)
				}
			}()
			answer, _ := Ask(t.Context(), daemon.Addr().String(), agents.Call{}, agents.Verdict{Ruling: ruling})
			if answer.Proceed && (ruling == agents.Deny || !strings.HasPrefix(reply, "HTTP/1.0 200 ") || !strings.Contains(reply, "true")) {
				t.Errorf("%q lets a call proceed that was ruled %v", reply, ruling)
			}
		}
	})
}
