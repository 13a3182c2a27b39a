package server

import (
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sotto/sotto/approval"
)

var (
	// ErrBadRequest marks an error whose text tells the caller what to change.
	ErrBadRequest = errors.New("bad request")
	// ErrUnsigned refuses the bare socket what would allow or loosen something.
	ErrUnsigned = errors.New("this needs the signature of an enrolled key")
)

var statuses = []struct {
	err    error
	status int
}{
	{ErrBadRequest, http.StatusUnprocessableEntity},
	{ErrUnsigned, http.StatusForbidden},
	{approval.ErrNotFound, http.StatusNotFound},
	{approval.ErrSettled, http.StatusConflict},
	{approval.ErrBadSignature, http.StatusForbidden},
	{approval.ErrWrongKey, http.StatusForbidden},
	{approval.ErrUnknownKey, http.StatusForbidden},
}

// problem gives an error its status.
func problem(err error) error {
	if _, ok := errors.AsType[huma.StatusError](err); ok {
		return err
	}
	for _, known := range statuses {
		if errors.Is(err, known.err) {
			return huma.NewError(known.status, err.Error())
		}
	}
	return huma.Error500InternalServerError(err.Error())
}
