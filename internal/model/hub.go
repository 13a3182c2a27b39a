package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

const (
	publicHub   = "https://huggingface.co"
	maxAttempts = 5
)

var errStalled = errors.New("the download stalled")

func (h hubFile) url(hub string) string {
	return fmt.Sprintf("%s/%s/resolve/%s/%s", strings.TrimRight(hub, "/"), h.repo, h.revision, h.path)
}

// download appends the rest of a file to part. It tries again only while attempts bring new bytes.
func (l *Library) download(ctx context.Context, address string, part *os.File, bar *tracker) error {
	for attempt := 1; ; attempt++ {
		received, err := l.resume(ctx, address, part, bar)
		if err == nil || received == 0 || attempt == maxAttempts {
			return err
		}
	}
}

func (l *Library) resume(ctx context.Context, address string, part *os.File, bar *tracker) (received int64, err error) {
	have, err := part.Seek(0, io.SeekEnd)
	if err != nil {
		return 0, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(l.patience, func() { cancel(errStalled) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, err
	}
	if have > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err // without the address, which a redirect makes long and signed
		}
		return 0, err
	}
	defer func() { _ = response.Body.Close() }()

	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusRequestedRangeNotSatisfiable:
		return 0, nil // nothing is left to send; the checksum decides
	case http.StatusOK:
		if have, err = 0, part.Truncate(0); err != nil {
			return 0, err
		}
	default:
		return 0, fmt.Errorf("the hub answered %s", response.Status)
	}
	bar.begin(have, have+max(response.ContentLength, 0))
	return io.Copy(part, io.TeeReader(response.Body, meter(func(n int) {
		watchdog.Reset(l.patience)
		bar.advance(n)
	})))
}
