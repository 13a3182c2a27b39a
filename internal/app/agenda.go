package app

import (
	"context"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/tools"
)

type agendaPart struct{}

func newAgenda(*model.Library) *agendaPart { return &agendaPart{} }

func (*agendaPart) Join(context.Context, *Assistant) ([]tools.Tool, error) { return nil, nil }
func (*agendaPart) Close()                                                 {}
