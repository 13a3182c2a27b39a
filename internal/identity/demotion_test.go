package identity_test

import (
	"testing"

	"github.com/sotto/sotto/internal/store"
)

func TestWhatAnOwnerOfferedForOthersEndsWithTheRole(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	check(s.store.PutMember(t.Context(), store.Member{Name: "Ben", Role: store.RoleOwner}))
	ben := ada.invite("Ben")
	link := func(member string) object {
		return object{"token": tokenOf(ben.signed("POST /v1/devices/links", object{"member": member}).ok()["url"])}
	}
	offer := func(wish object) object {
		return object{"token": tokenOf(ben.send("POST /v1/pairings", wish).ok()["url"])}
	}
	own, adas := link("Ben"), link("Ada")
	ownPhone, adasPhone, wall := offer(object{"kind": "phone"}), offer(object{"kind": "phone", "member": "Ada"}), offer(object{"kind": "wall"})

	s.addMember("Ben")
	other := s.browser(s.local())
	other.send("POST /v1/setup/check", adas).refused("link_expired")
	other.send("POST /v1/pairings/claim", adasPhone).refused("pairing_over")
	other.send("POST /v1/pairings/claim", wall).refused("pairing_over")
	other.send("POST /v1/setup/check", own).ok()
	other.send("POST /v1/pairings/claim", ownPhone).ok()
}
