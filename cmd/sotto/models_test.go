package main

import (
	"net/http"
	"net/http/httptest"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() { scriptCommands["refusing-hub"] = refusingHub }

// refusing-hub sends the script's downloads to a hub that refuses them all.
func refusingHub(ts *testscript.TestScript, _ bool, _ []string) {
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	}))
	ts.Defer(hub.Close)
	ts.Setenv("HF_ENDPOINT", hub.URL)
}
