package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/audio/encode"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/privacy"
)

var (
	// ErrBadRequest marks an error whose text tells the caller what to change.
	ErrBadRequest = errors.New("bad request")
	// ErrUnsigned refuses the bare socket what would allow or loosen something.
	ErrUnsigned = errors.New("this needs the signature of an enrolled key")
	// ErrOff marks an error whose text says why this daemon cannot do something.
	ErrOff = errors.New("this is off")

	errGuardOnly = fmt.Errorf("%w: Sotto was started with --guard-only", ErrOff)
)

// A Problem is the body of every error, as in RFC 9457.
type Problem struct {
	Status int       `json:"status"`
	Title  string    `json:"title"`
	Detail string    `json:"detail" doc:"for people; it never repeats a text that was sent"`
	Code   string    `json:"code" doc:"for programs"`
	Copy   Complaint `json:"error" doc:"the same, for OpenAI's clients"`

	Summary string `json:"summary,omitempty" hidden:"true"` // the change that a passkey is asked to sign
	Options any    `json:"options,omitempty" hidden:"true"` // for navigator.credentials.get
}

// A Complaint is an error in OpenAI's form.
type Complaint struct {
	Message string `json:"message"`
	Code    string `json:"code"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (p *Problem) ContentType(string) string { return "application/problem+json" }

func (p *Problem) write(w http.ResponseWriter) {
	if p.Status == http.StatusUnauthorized {
		w.Header().Add("WWW-Authenticate", "Bearer")
	}
	w.Header().Set("Content-Type", p.ContentType(""))
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // the caller may have gone
}

// Refuse returns an error that the caller is told as it is.
func Refuse(status int, code, detail string) *Problem {
	return &Problem{Status: status, Title: http.StatusText(status), Detail: detail, Code: code, Copy: Complaint{detail, code}}
}

// Huma's own errors would quote the value that they refuse.
func init() {
	huma.NewError = func(status int, detail string, causes ...error) huma.StatusError {
		for _, cause := range causes[:min(len(causes), 5)] {
			if field, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
				detail += fmt.Sprintf("; %.80s: %.200s", field.Location, field.Message)
			}
		}
		if status == http.StatusUnprocessableEntity {
			return Refuse(status, "bad_request", detail)
		}
		return Refuse(status, strings.ReplaceAll(strings.ToLower(http.StatusText(status)), " ", "_"), detail)
	}
}

var knownErrors = []struct {
	err    error
	status int
	code   string
}{
	{ErrBadRequest, http.StatusUnprocessableEntity, "bad_request"},
	{ErrUnsigned, http.StatusForbidden, "unsigned"},
	{ErrOff, http.StatusNotImplemented, "off"},
	{encode.ErrNoFFmpeg, http.StatusNotImplemented, "off"},
	{approval.ErrBadAction, http.StatusUnprocessableEntity, "bad_request"},
	{approval.ErrNotFound, http.StatusNotFound, "not_found"},
	{desk.ErrNotFound, http.StatusNotFound, "not_found"},
	{desk.ErrBadScope, http.StatusUnprocessableEntity, "bad_request"},
	{desk.ErrFull, http.StatusTooManyRequests, "too_many_allowed"},
	{approval.ErrSettled, http.StatusConflict, "settled"},
	{approval.ErrOtherMessage, http.StatusForbidden, "other_action"},
	{approval.ErrOtherOrigin, http.StatusForbidden, "other_origin"},
	{approval.ErrUnverified, http.StatusForbidden, "unverified"},
	{approval.ErrBadSignature, http.StatusForbidden, "bad_signature"},
	{approval.ErrWrongKey, http.StatusForbidden, "wrong_key"},
	{approval.ErrUnknownKey, http.StatusForbidden, "unknown_key"},
	{approval.ErrTooManyWaiting, http.StatusTooManyRequests, "too_many_waiting"},
	{clients.ErrTooManyWaiters, http.StatusTooManyRequests, "too_many_polls"},
	{clients.ErrTooManyStreams, http.StatusTooManyRequests, "too_many_streams"},
	{clients.ErrNoStream, http.StatusNotFound, "not_found"},
	{clients.ErrNoToken, http.StatusNotFound, "not_found"},
	{privacy.ErrClosed, http.StatusNotFound, "not_found"},
	{privacy.ErrTooLong, http.StatusRequestEntityTooLarge, "too_large"},
}

// problem gives an error its status. The text of one that is not known goes to the log alone.
func (s *Server) problem(err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if refusal, ok := errors.AsType[clients.Refusal](err); ok {
		return Refuse(http.StatusForbidden, refusal.Error(), "the permit is refused: "+refusal.Error())
	}
	for _, known := range knownErrors {
		if errors.Is(err, known.err) {
			return Refuse(known.status, known.code, err.Error())
		}
	}
	if !errors.Is(err, context.Canceled) {
		s.Trouble(fmt.Errorf("a request failed: %w", err))
	}
	return Refuse(http.StatusInternalServerError, "internal", "Sotto could not do that; its log says why")
}
