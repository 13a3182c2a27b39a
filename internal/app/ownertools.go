package app

import (
	"context"

	"github.com/sotto/sotto/internal/tools"
)

type ownerToolsPart struct{}

func newOwnerTools() *ownerToolsPart { return &ownerToolsPart{} }

func (*ownerToolsPart) Join(context.Context, *Assistant) ([]tools.Tool, error) { return nil, nil }
func (*ownerToolsPart) Close()                                                 {}
