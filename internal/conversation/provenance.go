package conversation

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/privacy"
)

const (
	originJoint = " or "
	nameOrigin  = "a device's name"
)

// A device can choose its own name. One that is a few plain words is a label; anything more may be a message.
var label = lazy.Regexp(`^[\pL\pN'’&()-]{1,20}(?: [\pL\pN'’&()-]{1,20}){0,4}$`)

// provenance is what has entered a conversation. It outlives trimming: each reply was written
// with the earlier ones in view, so all later text may derive from a result that is gone.
type provenance struct {
	sources []privacy.Source
	origins []string
	private bool // something is in it that must not leave the house unseen
}

func (p *provenance) add(result Outcome) {
	p.private = p.private || result.Private || len(result.Sources) > 0
	for _, source := range result.Sources {
		if !slices.Contains(p.sources, source) {
			p.sources = append(p.sources, source)
		}
	}
	for origin := range strings.SplitSeq(result.Origin, originJoint) {
		if origin != "" && !slices.Contains(p.origins, origin) {
			p.origins = append(p.origins, origin)
		}
	}
}

// foresee marks what a call's result will bring in, whatever its tool says of it.
func (p *provenance) foresee(call validCall) {
	p.private = p.private || call.tool.private
	if slices.ContainsFunc(call.action.Targets, func(t approval.Target) bool { return t.Name != "" && !label().MatchString(t.Name) }) {
		p.add(Outcome{Origin: nameOrigin})
	}
}

// propose works out an action's source and least tier. The tool and the model have no say in either.
func (p *provenance) propose(tool Tool, action approval.Action, askedToAct bool) Proposal {
	action.Source, action.Origin = approval.UserVoice, ""
	atLeast := approval.None
	switch {
	case tool.Lookup && tool.Local:
	case len(p.origins) > 0:
		action.Source, action.Origin = approval.FromContent, strings.Join(p.origins, originJoint)
		atLeast = approval.VoiceChallenge
	case !askedToAct && !tool.Lookup: // a question is reason enough to look something up
		action.Source = approval.AgentInitiated
	}
	if !tool.Local && p.private {
		atLeast = approval.PhoneTap
	}
	return Proposal{Action: action, AtLeast: atLeast, Lookup: tool.Lookup, Sources: slices.Clone(p.sources), Origins: slices.Clone(p.origins)}
}
