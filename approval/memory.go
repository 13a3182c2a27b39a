package approval

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
	"sync"
	"time"
)

// NewMemoryStore returns a Store for one process. A restart voids its permits, and forgets
// its keys and running totals.
func NewMemoryStore() Store {
	return &memoryStore{
		records:  map[string]*shelved{},
		waiting:  map[string]int{},
		accounts: map[string]Account{},
		keys:     map[string]Key{},
	}
}

// A memoryStore is its own Tx while mu is held.
type memoryStore struct {
	mu       sync.RWMutex
	records  map[string]*shelved
	shelves  [ShelfClosed + 1]queue
	waiting  map[string]int // by caller
	accounts map[string]Account
	keys     map[string]Key
	undo     []func()
}

func (m *memoryStore) View(ctx context.Context, read func(Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	return read(m)
}

func (m *memoryStore) Update(ctx context.Context, _ Durability, write func(Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	m.mu.Lock()
	committed := false
	defer func() {
		if !committed {
			for _, undo := range slices.Backward(m.undo) {
				undo()
			}
		}
		clear(m.undo)
		m.undo = m.undo[:0]
		m.mu.Unlock()
	}()
	err := write(m)
	committed = err == nil
	return err
}

func (m *memoryStore) Record(id string) (Record, error) {
	if s := m.records[id]; s != nil {
		return s.Record, nil
	}
	return Record{}, ErrNotFound
}

func (m *memoryStore) PutRecord(r Record) error {
	if old := m.records[r.ID]; old != nil {
		m.delete(old)
	}
	s := &shelved{Record: r}
	m.shelve(s)
	m.undo = append(m.undo, func() { m.unshelve(s) })
	return nil
}

func (m *memoryStore) delete(s *shelved) {
	m.unshelve(s)
	m.undo = append(m.undo, func() { m.shelve(s) })
}

func (m *memoryStore) shelve(s *shelved) {
	m.records[s.ID] = s
	heap.Push(&m.shelves[s.Shelf], s)
	if s.Shelf == ShelfWaiting {
		m.waiting[s.Caller]++
	}
}

func (m *memoryStore) unshelve(s *shelved) {
	delete(m.records, s.ID)
	heap.Remove(&m.shelves[s.Shelf], s.index)
	if s.Shelf == ShelfWaiting {
		if m.waiting[s.Caller]--; m.waiting[s.Caller] == 0 {
			delete(m.waiting, s.Caller)
		}
	}
}

func (m *memoryStore) Records(shelf Shelf, due time.Time) ([]Record, error) {
	return m.shelves[shelf].collect(nil, 0, due), nil
}

func (m *memoryStore) CountWaiting(caller string) (int, error) { return m.waiting[caller], nil }

func (m *memoryStore) Prune(now time.Time) error {
	for _, shelf := range [...]Shelf{ShelfUnreported, ShelfClosed} {
		for q := &m.shelves[shelf]; len(*q) > 0 && !(*q)[0].Until.After(now); {
			m.delete((*q)[0])
		}
	}
	return nil
}

func (m *memoryStore) Account(user string) (Account, error) { return m.accounts[user], nil }

func (m *memoryStore) PutAccount(user string, a Account) error {
	m.undo = append(m.undo, restorer(m.accounts, user))
	m.accounts[user] = a
	return nil
}

func (m *memoryStore) Key(id string) (Key, error) {
	if key, ok := m.keys[id]; ok {
		return key, nil
	}
	return Key{}, ErrUnknownKey
}

func (m *memoryStore) Keys(user string) (keys []Key, _ error) {
	for _, key := range m.keys {
		if key.User == user {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(a, b Key) int { return cmp.Compare(a.ID, b.ID) })
	return keys, nil
}

func (m *memoryStore) PutKey(key Key) error {
	m.undo = append(m.undo, restorer(m.keys, key.ID))
	m.keys[key.ID] = key
	return nil
}

func (m *memoryStore) DeleteKey(id string) error {
	m.undo = append(m.undo, restorer(m.keys, id))
	delete(m.keys, id)
	return nil
}

// restorer returns a function that puts one entry of a map back as it is now.
func restorer[V any](values map[string]V, key string) func() {
	if old, ok := values[key]; ok {
		return func() { values[key] = old }
	}
	return func() { delete(values, key) }
}

type shelved struct {
	Record
	index int // in its queue
}

// A queue is a heap of records, the first due on top.
type queue []*shelved

// collect appends what is due under node i, without visiting what is not.
func (q queue) collect(into []Record, i int, due time.Time) []Record {
	if i >= len(q) || q[i].Until.After(due) {
		return into
	}
	return q.collect(q.collect(append(into, q[i].Record), 2*i+1, due), 2*i+2, due)
}

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].Until.Before(q[j].Until) }

func (q queue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].index, q[j].index = i, j
}

func (q *queue) Push(item any) {
	s := item.(*shelved)
	s.index = len(*q)
	*q = append(*q, s)
}

func (q *queue) Pop() any {
	last := len(*q) - 1
	s := (*q)[last]
	*q = slices.Delete(*q, last, last+1)
	return s
}
