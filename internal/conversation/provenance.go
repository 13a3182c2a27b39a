package conversation

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/privacy"
)

// provenance is what has entered a conversation. It outlives trimming: each reply was written
// with the earlier ones in view, so all later text may derive from a result that is gone.
type provenance struct {
	sources []privacy.Source
	origins []string
}

func (p *provenance) add(result Outcome) {
	for _, source := range result.Sources {
		if !slices.Contains(p.sources, source) {
			p.sources = append(p.sources, source)
		}
	}
	if result.Origin != "" && !slices.Contains(p.origins, result.Origin) {
		p.origins = append(p.origins, result.Origin)
	}
}

// propose works out an action's source and least tier. The tool and the model have no say in either.
func (p *provenance) propose(tool Tool, action approval.Action, askedToAct bool) Proposal {
	action.Source, action.Origin = approval.UserVoice, ""
	atLeast := approval.None
	switch {
	case tool.Lookup && tool.Local:
	case len(p.origins) > 0:
		action.Source, action.Origin = approval.FromContent, strings.Join(p.origins, " or ")
		atLeast = approval.VoiceChallenge
	case !askedToAct:
		action.Source = approval.AgentInitiated
	}
	if !tool.Local && len(p.sources) > 0 {
		atLeast = approval.PhoneTap
	}
	return Proposal{Action: action, AtLeast: atLeast, Lookup: tool.Lookup}
}
