package endturn

import "context"

// Until returns the same judge, which gives up once ctx is done.
func (j Judge) Until(ctx context.Context) *Judge {
	j.session = j.session.Until(ctx)
	return &j
}
