package identity

import (
	"fmt"
	"time"

	"rsc.io/qr"
)

// quietZone is the margin, in modules, that a scanner needs.
const quietZone = 4

// A qrCode is the dark modules, as SVG path data, in a square that includes the margin.
type qrCode struct {
	Path string `json:"path"`
	Size int    `json:"size"`
}

func invitation(url string, expires time.Time) (Invitation, error) {
	code, err := qr.Encode(url, qr.M)
	if err != nil {
		return Invitation{}, err
	}
	var path []byte
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				path = fmt.Appendf(path, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
			}
		}
	}
	return Invitation{url, qrCode{string(path), code.Size + 2*quietZone}, expires}, nil
}
