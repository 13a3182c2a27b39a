package presence_test

import (
	"slices"
	"testing"
	"time"

	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

var (
	ada      = presence.Stamp{Member: "ada", Band: presence.Accept}
	maybeAda = presence.Stamp{Member: "ada", Band: presence.Uncertain}
	ben      = presence.Stamp{Member: "ben", Band: presence.Accept}
	stranger = presence.Stamp{Member: "ada", Band: presence.Reject}
)

const frame = 200 * time.Millisecond

type room struct {
	*presence.Room
	t       *testing.T
	now     time.Time
	changes []presence.Change
}

func newRoom(t *testing.T) *room {
	members := map[string]presence.Member{"ada": {Owner: true, SharesPersonal: true}, "ben": {}}
	return &room{Room: presence.NewRoom(members), t: t, now: time.Unix(1e9, 0)}
}

func (r *room) see(d time.Duration, faces ...presence.Stamp) {
	for ; d > 0; d -= frame {
		r.now = r.now.Add(frame)
		r.changes = append(r.changes, r.See(r.now, presence.RoomCamera, faces)...)
	}
}

func (r *room) wait(d time.Duration) {
	r.now = r.now.Add(d)
	r.changes = append(r.changes, r.Advance(r.now)...)
}

func (r *room) count(kind presence.ChangeKind) (n int) {
	for _, change := range r.changes {
		if change.Kind == kind {
			n++
		}
	}
	return n
}

func (r *room) wantHolders(want ...string) {
	r.t.Helper()
	if got := r.Holders(r.now); !slices.Equal(got, want) {
		r.t.Fatalf("authority is with %v, want %v", got, want)
	}
}

func (r *room) wantRoom(addressee string, want privacy.Room) {
	r.t.Helper()
	if got := r.Audience(r.now, addressee).Room; got != want {
		r.t.Fatalf("for %q the room is %v, want %v", addressee, got, want)
	}
}

func (r *room) wantSecure(want bool) {
	r.t.Helper()
	if got := r.Secure(r.now); got != want {
		r.t.Fatalf("Secure is %v, want %v", got, want)
	}
}

func securedRoom(t *testing.T) *room {
	r := newRoom(t)
	r.see(time.Second, ada)
	r.SwitchSecure(r.now, true)
	r.see(time.Minute)
	r.wantHolders("ada")
	return r
}

func TestAFaceNeedsConsecutiveFreshFrames(t *testing.T) {
	r := newRoom(t)
	for range 5 {
		r.see(2*frame, ada)
		r.see(frame)
	}
	for range 5 {
		r.wait(presence.CameraTimeout)
		r.see(frame, ada)
	}
	r.see(time.Second, maybeAda)
	r.wantHolders()
	r.see(3*frame, ada)
	r.wantHolders("ada")
	r.see(presence.FaceAuthority - frame)
	r.wantHolders("ada")
	r.see(frame)
	r.wantHolders()
}

func TestNeitherAVoiceNorTheDoorCameraGrantsAuthority(t *testing.T) {
	r := newRoom(t)
	for range 10 {
		r.wait(frame)
		r.Hear(r.now, ada)
		r.See(r.now, presence.DoorCamera, []presence.Stamp{ada})
	}
	r.wantHolders()
}

func TestAKeyGrantsFifteenMinutes(t *testing.T) {
	r := newRoom(t)
	r.Unlock(r.now, "nobody")
	r.Unlock(r.now, "ben")
	r.wait(presence.KeyAuthority - time.Second)
	r.wantHolders("ben")
	r.wait(time.Second)
	r.wantHolders()
	r.wait(-time.Minute)
	r.wantHolders()
}

func TestOneLowFrameChangesNothing(t *testing.T) {
	for _, low := range []presence.Stamp{maybeAda, stranger} {
		r := newRoom(t)
		r.see(time.Minute, ada)
		r.SwitchSecure(r.now, true)
		r.see(frame, low)
		r.wantRoom("ada", privacy.Alone)
		r.see(time.Second, ada)
		r.wantSecure(true)
		if r.count(presence.Visitor)+r.count(presence.AuthorityLost) > 0 {
			t.Errorf("changes: %v", r.changes)
		}
	}
}

func TestAVisitIsNotedOnce(t *testing.T) {
	r := newRoom(t)
	r.see(5*time.Minute, stranger)
	r.see(time.Minute)
	r.see(time.Second, ada, stranger)
	if n := r.count(presence.Visitor); n != 2 {
		t.Errorf("%d visitors, want 2", n)
	}
}

func TestSecureNeedsTheOwnersFaceAlone(t *testing.T) {
	for name, faces := range map[string][]presence.Stamp{
		"nobody": nil, "a member": {ben}, "a stranger": {stranger}, "company": {ada, stranger}, "two members": {ada, ben},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRoom(t)
			r.Unlock(r.now, "ada")
			r.see(time.Second, faces...)
			r.SwitchSecure(r.now, true)
			r.see(presence.SecureSearch, faces...)
			r.see(2*time.Second, ada)
			r.wantSecure(false)
		})
	}
	r := newRoom(t)
	r.SwitchSecure(r.now, true)
	r.see(8 * time.Second)
	r.see(time.Second, ada)
	r.wantSecure(true)
}

func TestSecureEnds(t *testing.T) {
	for name, end := range map[string]func(*room){
		"by a click":           func(r *room) { r.SwitchSecure(r.now, false) },
		"by a stranger":        func(r *room) { r.see(frame, stranger) },
		"by a member":          func(r *room) { r.see(frame, ben) },
		"by a face at door":    func(r *room) { r.See(r.now, presence.DoorCamera, []presence.Stamp{stranger}) },
		"with the camera":      func(r *room) { r.now = r.now.Add(presence.CameraTimeout) },
		"after four hours":     func(r *room) { r.see(presence.SecureLimit - time.Minute) },
		"by a restart":         func(r *room) { r.Close(r.now) },
		"by a clock set back":  func(r *room) { r.wait(-time.Hour) },
		"taking the key along": func(r *room) { r.Unlock(r.now, "ada"); r.see(frame, stranger) },
	} {
		t.Run(name, func(t *testing.T) {
			r := securedRoom(t)
			end(r)
			r.wantSecure(false)
			r.wantHolders()
		})
	}
}

func TestWhoElseCanHear(t *testing.T) {
	r := newRoom(t)
	r.wantRoom("", privacy.Unknown)
	r.wantRoom("ada", privacy.Others)
	r.Hear(r.now, ada)
	r.wantRoom("ada", privacy.Unknown)
	r.wantRoom("", privacy.Others)
	r.see(presence.Company, ada)
	r.wantRoom("ada", privacy.Unknown)
	r.see(frame, ada)
	r.wantRoom("ada", privacy.Alone)
	r.Hear(r.now, stranger)
	r.see(presence.Company-frame, ada)
	r.wantRoom("ada", privacy.Others)
	r.see(frame, ada)
	r.wantRoom("ada", privacy.Alone)
	r.see(presence.FaceAuthority)
	r.wantRoom("ada", privacy.Others)
	r.see(time.Second, ada)
	r.wantRoom("ada", privacy.Unknown)
}

func TestADeadCameraProvesNobodyAlone(t *testing.T) {
	r := newRoom(t)
	r.see(time.Minute, ada)
	r.wait(presence.CameraTimeout)
	r.wantRoom("ada", privacy.Unknown)
	r.see(time.Second, ada)
	r.wantRoom("ada", privacy.Unknown)
}

func TestSayingSoMakesOneAloneForAMinute(t *testing.T) {
	r := newRoom(t)
	r.Hear(r.now, ada)
	r.ClaimAlone(r.now, "ada")
	r.wantRoom("ada", privacy.Alone)
	r.wait(presence.AloneClaim)
	r.wantRoom("ada", privacy.Unknown)
	r.ClaimAlone(r.now, "ada")
	r.Occupied(r.now)
	r.wantRoom("ada", privacy.Others)
}

func TestPersonalThingsAreSharedOnlyWithMembersAndByChoice(t *testing.T) {
	r := newRoom(t)
	r.see(time.Second, ada, ben)
	if !r.Audience(r.now, "ada").MayHear(privacy.Personal) || r.Audience(r.now, "ada").MayHear(privacy.Sensitive) {
		t.Error("ada shares what is personal, and no more")
	}
	if r.Audience(r.now, "ben").MayHear(privacy.Personal) {
		t.Error("ben shares nothing")
	}
	r.see(frame, ada, ben, stranger)
	if r.Audience(r.now, "ada").MayHear(privacy.Personal) {
		t.Error("a stranger heard")
	}
}

func TestTwoMembersWhoBothFitAreUncertain(t *testing.T) {
	cuts := presence.Cuts{Accept: 0.5, Reject: 0.3}
	if got := presence.Match(map[string]float64{"ada": 0.7, "ben": 0.55}, cuts); got.Member != "ada" || got.Band != presence.Uncertain {
		t.Errorf("got %+v", got)
	}
	if got := presence.Match(map[string]float64{"ada": 0.7, "ben": 0.4}, cuts); got.Accepted() != "ada" {
		t.Errorf("got %+v", got)
	}
	if got := presence.Match(map[string]float64{"ada": 1}, presence.Cuts{}); got.Accepted() != "" {
		t.Errorf("zero cuts accepted %+v", got)
	}
}
