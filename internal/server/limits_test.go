package server

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestNonceExpires(t *testing.T) {
	n, now := newNonces(), time.Now()
	nonce := n.issue(now)
	if n.spend(now.Add(nonceLife), nonce) || !n.spend(now.Add(nonceLife-time.Second), nonce) {
		t.Error("a nonce must last exactly its life")
	}
}

func TestOversizedRequestIsRefused(t *testing.T) {
	for _, declared := range []int64{maxBodyBytes + 1, -1} {
		request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(strings.Repeat(" ", maxBodyBytes+1)))
		request.ContentLength = declared
		if _, err := readBody(httptest.NewRecorder(), request, jsonBody); !errors.Is(err, errLargeBody) {
			t.Errorf("declared %d: got %v", declared, err)
		}
	}
}
