package hometest

import (
	"maps"
	"slices"
)

var ledgerKinds = []string{
	"asked", "allowed", "refused", "acted", "failed", "authority", "secure", "visitor", "incident", "microphone",
	"signed", "revoked", "recovery", "enrolled", "forgotten", "exported", "backup", "restored", "permit_spent", "key_revoked",
}

var agenda = []string{
	`{"kind":"timer","due":"2026-05-01T12:10:00Z","length":600000000000}`,
	`{"kind":"alarm","due":"2026-05-04T07:00:00Z","clock":"07:00","repeat":[1,2]}`,
	`{"kind":"reminder","due":"2026-05-01T11:00:00Z","missed":true,"sources":["bank"]}`,
	`{"kind":"note","meaning":[0,1],"origins":["a web page"]}`,
}

// settings are those that only a running daemon writes, as it writes them.
var settings = map[string]string{
	"identity": `{"claimed":true,"address":"http://localhost:7688",
		"browsers":[{"id":"w","kind":"wall","name":"Tablet","room":"hall","origin":"http://localhost:7688","cookie":"01"},
			{"id":"a","kind":"phone","name":"Adelheid's phone","member":"Adelheid","origin":"http://localhost:7688","cookie":"02"},
			{"id":"b","kind":"phone","name":"Benedikt's phone","member":"Benedikt","origin":"http://localhost:7688","cookie":"03"}],
		"watchers":[{"cookie":"04","member":"Benedikt","key_id":"k","origin":"http://localhost:7688","expires":"2026-05-31T12:00:00Z"}],
		"links":[{"token":"05","kind":"key","member":"Benedikt","expires":"2026-05-01T13:00:00Z"}]}`,
	"agents": `{"paused":[{"id":"r","session":"s","host":"codex","project":"/project","process":{"pid":2,"start":"3"}}],
		"always":[{"id":"a","scope":"project","host":"codex","call":"make Adelheid","folder":"/project","owner":"Adelheid","uses":2,"coverage":"c","key_id":"k"},
			{"id":"b","scope":"project","host":"codex","call":"make Benedikt","folder":"/project","owner":"Benedikt","uses":1,"coverage":"d","key_id":"l"}]}`,
	"notices": `{"Adelheid":{"Ntfy":{"server":"https://ntfy.example","topic":"Adelheid-topic"}},
		"Benedikt":{"Push":[{"endpoint":"https://push.example/Benedikt","keys":{"auth":"a","p256dh":"p"},"Browser":"b"}]}}`,
	"push key":                 `{"Private":"private","Public":"public"}`,
	"home assistant":           `{"Account":{"Address":"http://192.168.0.2:8123","Token":"token"}}`,
	"home assistant's devices": `{"Entities":[{"ID":"light.hall","Name":"Hall light"}],"LeftOut":1}`,
	"https":                    `{"mode":"authority","host":"sotto.example","port":7689}`,
	"voice_cuts":               `[{"speech":1000000000,"accept":0.5,"reject":0.25}]`,
	"microphone/hall":          `"off"`,
	"mcp tools 00":             `{"search":"01"}`,
	"ledger finished":          `1`,
	"incidents without words":  `"2026-01-01T000000Z-AAAAAAAA.incident"`,
}

// SettingKeys lists every setting in the home.
func SettingKeys() []string {
	return append(slices.Sorted(maps.Keys(settings)), "signed settings", "signed policy", "retention_days", "held enrolments", "client tokens")
}
