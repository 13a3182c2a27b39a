package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() {
	scriptCommands["new-key"] = newKeyFile
	scriptCommands["first-half"] = firstHalf
	scriptCommands["tag-as-turned"] = tagAsTurned
	scriptCommands["digest-home"] = digestHome
	scriptCommands["scores-within"] = scoresWithin
}

func writeScriptFile(ts *testscript.TestScript, name string, content []byte) {
	ts.Check(os.WriteFile(ts.MkAbs(name), content, 0o600))
}

// new-key FILE writes a P-256 public key.
func newKeyFile(ts *testscript.TestScript, _ bool, args []string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	ts.Check(err)
	der, err := x509.MarshalPKIXPublicKey(key.Public())
	ts.Check(err)
	writeScriptFile(ts, args[0], pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}

// first-half FROM TO makes a truncated copy.
func firstHalf(ts *testscript.TestScript, _ bool, args []string) {
	content := ts.ReadFile(args[0])
	writeScriptFile(ts, args[1], []byte(content[:len(content)/2]))
}

// tag-as-turned FILE adds to a JPEG the EXIF orientation 6: to be shown a quarter turn clockwise.
func tagAsTurned(ts *testscript.TestScript, _ bool, args []string) {
	const exif = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01" +
		"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	jpeg := ts.ReadFile(args[0])
	writeScriptFile(ts, args[0], []byte(jpeg[:2]+exif+jpeg[2:]))
}

// digest-home FILE lists the home's files with their hashes.
func digestHome(ts *testscript.TestScript, _ bool, args []string) {
	var digest []byte
	ts.Check(filepath.WalkDir(ts.Getenv("SOTTO_HOME"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			digest = fmt.Appendf(digest, "%s %x\n", entry.Name(), sha256.Sum256([]byte(ts.ReadFile(path))))
		}
		return err
	}))
	writeScriptFile(ts, args[0], digest)
}

// scores-within SPREAD checks that the rows on standard output have nearly one score.
func scoresWithin(ts *testscript.TestScript, _ bool, args []string) {
	spread, err := strconv.ParseFloat(args[0], 64)
	ts.Check(err)
	low, high := math.Inf(1), math.Inf(-1)
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		var row struct{ Score float64 }
		ts.Check(json.Unmarshal([]byte(line), &row))
		low, high = min(low, row.Score), max(high, row.Score)
	}
	if math.Abs(high-low) > spread {
		ts.Fatalf("scores range from %.3f to %.3f", low, high)
	}
}
