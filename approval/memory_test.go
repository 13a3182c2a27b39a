package approval_test

import (
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/approval/storetest"
)

func TestMemoryStore(t *testing.T) {
	storetest.Run(t, func(*testing.T) (a, b approval.Store) {
		store := approval.NewMemoryStore()
		return store, store
	})
}
