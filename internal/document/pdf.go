package document

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const sandboxPages = 1 << 14 // of 64 KiB: one GiB

// sandboxes compiles PDFium, which takes seconds, for the first PDF. Each document gets an instance of its own,
// with bounded memory and no files.
var sandboxes = sync.OnceValues(func() (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		MaxTotal: 2, Stdout: io.Discard, Stderr: io.Discard, FSConfig: wazero.NewFSConfig(),
		RuntimeConfig: wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCloseOnContextDone(true).WithMemoryLimitPages(sandboxPages),
	})
})

func readPDF(ctx context.Context, data []byte) ([]string, error) {
	pool, err := sandboxes()
	if err != nil {
		return nil, fmt.Errorf("the PDF reader cannot start: %w", err)
	}
	sandbox, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("the PDF reader cannot start: %w", err)
	}
	spare := context.AfterFunc(ctx, func() { _ = sandbox.Kill() })
	pages, err := pdfPages(sandbox, data)
	if spare() {
		_ = sandbox.Close()
	}
	switch {
	case errors.Is(err, pdferrors.ErrPassword), errors.Is(err, pdferrors.ErrSecurity):
		return nil, ErrEncrypted
	case errors.Is(err, ErrTooLarge):
		return nil, err
	case err != nil || len(pages) == 0:
		return nil, ErrDamaged
	case !hasText(pages...):
		return nil, ErrScanned
	}
	return pages, nil
}

func pdfPages(sandbox pdfium.Pdfium, data []byte) (pages []string, err error) {
	opened, err := sandbox.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return nil, err
	}
	count, err := sandbox.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, err
	}
	// PDFium puts U+FFFE or U+0002 where a word was hyphenated at the end of a line.
	lines := strings.NewReplacer("\r\n", "\n", "\ufffe", "", "\x02", "")
	size := 0
	for i := range count.PageCount {
		page, err := sandbox.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}})
		if err != nil {
			return nil, err
		}
		if size += len(page.Text); size > MaxBytes {
			return nil, ErrTooLarge
		}
		pages = append(pages, unwrap(lines.Replace(page.Text)))
	}
	return pages, nil
}
