package postgres_test

import (
	"crypto/rand"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/approval/postgres"
	"github.com/sotto/sotto/approval/storetest"
	"github.com/sotto/sotto/internal/testkit/pgtest"
)

var (
	now    = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	lights = approval.Ask{Action: approval.Action{Type: "light.turn_on", Source: approval.UserVoice}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, url string) *postgres.Store {
	return must(postgres.New(t.Context(), pgtest.Open(t, url)))
}

func guardOn(store approval.Store) *approval.Guard {
	return must(approval.New(approval.Config{Store: store, Signer: must(approval.NewHMACSigner(make([]byte, 32)))}))
}

func TestStore(t *testing.T) {
	server := pgtest.Start(t)
	t.Run("conforms", func(t *testing.T) {
		storetest.Run(t, func(t *testing.T) (a, b approval.Store) {
			url := server.URL(t)
			return open(t, url), open(t, url+"&default_transaction_isolation=serializable")
		})
	})

	t.Run("daemons may start together", func(t *testing.T) {
		url := server.URL(t)
		var all sync.WaitGroup
		for range 8 {
			all.Go(func() {
				if _, err := postgres.New(t.Context(), pgtest.Open(t, url)); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
	})

	t.Run("a failure that the writer ignores is no commit", func(t *testing.T) {
		var tooLongToIndex strings.Builder
		for range 1000 {
			tooLongToIndex.WriteString(rand.Text())
		}
		err := open(t, server.URL(t)).Update(t.Context(), approval.Durable, func(tx approval.Tx) error {
			_ = tx.PutAccount(tooLongToIndex.String(), approval.Account{})
			return nil
		})
		if err == nil {
			t.Fatal("Update reported success")
		}
	})

	t.Run("a frozen writer loses its turn", func(t *testing.T) {
		url := server.URL(t)
		frozen, other := open(t, url), guardOn(open(t, url))
		err := frozen.Update(t.Context(), approval.Durable, func(approval.Tx) error {
			must(other.Start(t.Context(), now, lights))
			return nil
		})
		if err == nil {
			t.Fatal("both writers committed")
		}
	})

	t.Run("a spent permit stays spent after a crash", func(t *testing.T) {
		url := server.URL(t) + "&synchronous_commit=off"
		guard := guardOn(open(t, url))
		r := must(guard.Start(t.Context(), now, lights))
		if err := guard.Verify(t.Context(), now, r.Permit, r.Action); err != nil {
			t.Fatal(err)
		}
		server.Crash(t)
		if err := guardOn(open(t, url)).Verify(t.Context(), now, r.Permit, r.Action); !errors.Is(err, approval.ErrReplayed) {
			t.Fatal(err)
		}
	})
}
