package server

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/testkit/confine"
)

func TestNonceExpires(t *testing.T) {
	n, now := newNonces(), time.Now()
	nonce := n.issue(now)
	if n.spend(now.Add(nonceLife), nonce) || !n.spend(now.Add(nonceLife-time.Second), nonce) {
		t.Error("a nonce must last exactly its life")
	}
}

type endless byte

func (b endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(b)
	}
	return len(p), nil
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct {
		limit    bodyLimit
		of       endless
		size     int64
		declared bool
		refusal  string
	}{
		"size at":           {jsonBody, ' ', maxBodyBytes, true, ""},
		"size over":         {jsonBody, ' ', maxBodyBytes + 1, true, "16 MiB"},
		"size over, untold": {jsonBody, ' ', maxBodyBytes + 1, false, "16 MiB"},
		"size endless":      {jsonBody, ' ', 1 << 50, false, "16 MiB"},
		"depth at":          {jsonBody, '[', maxDepth, true, ""},
		"depth over":        {jsonBody, '[', maxDepth + 1, true, "64 levels"},
		"depth far over":    {jsonBody, '{', maxBodyBytes, true, "64 levels"},
		"upload at":         {uploadBody, '[', maxUploadBytes, true, ""},
		"upload over":       {uploadBody, 0, maxUploadBytes + 1, true, "25 MB"},
		"upload endless":    {uploadBody, 0, 1 << 50, false, "25 MB"},
	} {
		confine.Cap{MiB: 384, Seconds: 5}.Run(t, name, func(t *testing.T) {
			request := httptest.NewRequest(http.MethodPost, "/", io.LimitReader(c.of, c.size))
			if c.declared {
				request.ContentLength = c.size
			}
			_, err := readBody(httptest.NewRecorder(), request, c.limit)
			confine.Expect(t, err, c.refusal)
		})
	}
}
