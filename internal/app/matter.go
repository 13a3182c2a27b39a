package app

import (
	"context"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/tools"
)

type matterPart struct{}

func newMatter(*model.Library) *matterPart { return &matterPart{} }

func (*matterPart) Join(context.Context, *Assistant) ([]tools.Tool, error) { return nil, nil }
func (*matterPart) Close()                                                 {}
