package store

import (
	"errors"
	"slices"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// IsLost reports whether an error means that a store is past reading. It is false of a fault that passes, such as a full disk.
func IsLost(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code() == codes.SQLITE_ERROR { // its tables are not those that Sotto made
		return true
	}
	return slices.ContainsFunc([]error{ErrDamaged, ErrKeyLost, ErrWrongKey, ErrNewerFormat},
		func(loss error) bool { return errors.Is(Advise(err), loss) })
}
