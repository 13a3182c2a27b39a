package simulation

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	mathrand "math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools/practice"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

const (
	owner  = "adalind"
	member = "benedikt"
	child  = "cosimo" // who has no key

	frameTime = 200 * time.Millisecond
)

var household = []string{owner, member, child}

// A world is the assistant as the daemon wires it, between a witness and simulated people, devices and faults.
type world struct {
	*witness
	random *mathrand.Rand
	clock  *loop.Simulated
	setup  app.Setup
	house  *app.Assistant
	keys   map[string]*ecdsa.PrivateKey

	places    []*place
	here      *place // where the next thing happens
	disk      *disk
	walls     *walls
	coders    []*coder
	slow      []*slowRun
	sentences [256]sentence // by the value of the samples that say them; the first is silence
	elapsed   time.Duration
	frozen    time.Time // the bubble's own clock, which moves only if the world blocks
}

// A place is one room and its devices.
type place struct {
	*roomWitness
	room       *room.Room
	hasCamera  bool
	cameraDead bool
	faces      []presence.Stamp
	screen     *browser // nil in a room without a Wall
}

func sure[T any](value T, err error) T {
	must(err)
	return value
}

// must is for the simulation's own machinery, on whichever goroutine.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func pick[T any](w *world, choices ...T) T { return choices[w.random.IntN(len(choices))] }

func (w *world) oneIn(n int) bool { return w.random.IntN(n) == 0 }

func newWorld(t *testing.T, seed int) *world {
	w := &world{
		random: mathrand.New(mathrand.NewPCG(uint64(seed), 0)), clock: loop.NewSimulated(time.Unix(1e9, 0).UTC()), //nolint:gosec // it must repeat itself
		keys: map[string]*ecdsa.PrivateKey{}, disk: newDisk(t), coders: newCoders(), frozen: time.Now(),
	}
	w.witness = newWitness(t, seed, func() time.Time { return w.clock.Now() })
	w.setup = app.Setup{
		Config: config.Default(), Privacy: sure(privacy.New(privacy.Options{})), Senses: &app.Senses{}, World: app.PracticeWorld(),
		Model: w, Observe: w.observe, Trouble: w.logged, Random: mathrand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8), byte(seed >> 16)}), //nolint:gosec // likewise
	}
	w.setup.World.Bank = practice.NewBank()
	w.setup.Config.Tools.WebSearch.URL = "http://127.0.0.1" // only the stand-in ever sees it
	w.setup.Config.Rooms = []config.Room{{Name: "office"}, {Name: "kitchen"}, {Name: "bedroom"}}
	for _, settings := range w.setup.Config.Rooms {
		w.places = append(w.places, &place{roomWitness: w.watch(settings.Name), hasCamera: settings.Name != "bedroom"})
	}
	w.here, w.walls = w.places[0], newWalls(w.logged)

	w.boot()
	for name, role := range map[string]string{owner: store.RoleOwner, member: store.RoleMember, child: store.RoleChild} {
		must(w.setup.Store.PutMember(context.Background(), store.Member{Name: name, Role: role}))
	}
	w.build()
	for _, name := range []string{owner, member} {
		w.keys[name] = sure(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
		sure(w.here.room.Gate.Guard.RegisterKey(context.Background(), name, &w.keys[name].PublicKey))
	}
	w.build() // as the daemon does after an enrolment
	w.connectWalls()
	return w
}

// boot begins a process, which has nothing from the last but the disk.
func (w *world) boot() {
	w.disk.mend()
	w.clock = loop.NewSimulated(w.clock.Now())
	w.setup.Loop, w.setup.Desk, w.setup.Microphones = w.clock, nil, nil
	w.setup.Store = sure(store.Open(context.Background(), w.disk.home))
	w.setup.World.Parts = app.NewParts(model.At("", w.disk.folder))
	w.setup.World.ServeWeb(internet{w})
}

// build makes the rooms and the gate, and puts the witness between them and what they act on.
func (w *world) build() {
	w.house = sure(app.Start(context.Background(), w.setup))
	shared := w.house.Rooms[0].Shared
	shared.Loop, shared.Records = screenLoop{w.clock, w.walls}, records{w.setup.Store, w}
	shared.Gate.Loop, shared.Gate.Ledger = toolLoop{w.clock}, records{w.setup.Store, w}
	for i, tool := range shared.Gate.Tools {
		shared.Gate.Tools[i] = watched{tool, w}
	}
	for _, name := range household {
		shared.Confirmable[name] = true
	}
	for i, p := range w.places {
		p.room = w.house.Rooms[i]
		p.room.SetVoice(w)
	}
	w.walls.serve(w.house)
}

// rebuild is what follows a change of settings. The desk, the microphones and the Walls' connections outlast it.
func (w *world) rebuild() {
	w.count("rebuilds")
	w.stop()
	w.disk.mend()
	w.setup.Desk, w.setup.Microphones = w.house.Agents(), map[string]conductor.Microphone{}
	for _, p := range w.places {
		w.setup.Microphones[p.name] = p.room.State().Microphone
	}
	w.build()
}

func (w *world) restart() {
	crashed := w.oneIn(2)
	if crashed {
		w.count("crashes")
		w.tally["tools cut off by a crash"] += len(w.slow)
	} else {
		w.count("restarts")
		w.stop()
	}
	w.exit()
	w.ended()
	w.deskRestarted()
	w.boot()
	w.build()
	for _, p := range w.places {
		p.restarted(p.room.MicrophoneOff(), crashed)
	}
	w.connectWalls()
}

// stop winds the rooms down in good order.
func (w *world) stop() {
	w.house.Stop()
	w.ended()
	for w.clock.Settle(); len(w.slow) > 0; w.clock.Settle() {
		w.finishTools(true)
	}
}

// exit ends the process. Whatever it had not yet done is never done.
func (w *world) exit() {
	for _, p := range w.places {
		p.screen.close()
	}
	w.hangUpCoders()
	w.rest()
	w.disk.failFrom(0)
	w.finishTools(true)
	w.setup.World.Close()
	must(w.setup.Store.Close())
}

func (w *world) close() {
	w.exit()
	w.walls.close()
	w.tally["commits"], w.tally["commits failed"] = w.disk.commits, w.disk.failed
}

func (w *world) handle(p *place, in conductor.Input) { w.clock.Call(func() { p.room.Handle(in) }) }

// rest returns once every other goroutine waits for the world.
func (w *world) rest() {
	for synctest.Wait(); w.walls.answerCalls(); {
		synctest.Wait()
	}
}

// look has the witness judge how things now stand.
func (w *world) look() {
	w.rest()
	w.hearCoders()
	if !time.Now().Equal(w.frozen) { // a Wall would time out, and its last state would pass for a current one
		w.t.Fatalf("seed %d: something waited on the machine's clock", w.seed)
	}
	for _, p := range w.places {
		p.checkHolders(p.room.State().Holders)
		if state := p.screen.showing(); state != nil {
			p.shown(state, p.screen.viewer)
		}
	}
}

func (w *world) wait() {
	w.pass(pick(w, frameTime, time.Second, time.Second, 3*time.Second, 6*time.Second, 6*time.Second, 50*time.Second))
}

// work finishes one piece of slow work, out of turn.
func (w *world) work() { w.clock.Step(w.random.IntN(8)) }

// pass lets time go by, with the cameras and speakers running and slow work finishing in any order.
// It takes longer strides while nothing is going on.
func (w *world) pass(d time.Duration) {
	w.note("%v pass", d)
	for quiet := 0; d > 0; {
		stride := frameTime
		if quiet >= presence.FramesNeeded {
			stride = min(d, 2*time.Second)
		}
		d -= stride
		if quiet++; w.frame(stride) {
			quiet = 0
			w.look()
		}
	}
}

func (w *world) frame(d time.Duration) (busy bool) {
	w.tally["frames"]++
	w.clock.Advance(d)
	w.elapsed += d
	for _, p := range w.places {
		if p.hasCamera && !p.cameraDead {
			p.saw(p.faces)
			w.handle(p, conductor.Seen{Faces: p.faces})
		}
	}
	w.house.Tick()
	w.finishTools(false)
	for n := 0; n < 6 && !w.clock.Idle(); n++ {
		w.work()
		busy = true
	}
	for _, p := range w.places {
		if p.room.Player.Busy() {
			w.playSound(p)
			busy = true
		}
	}
	return busy
}

func (w *world) jumpClock() {
	jump := pick(w, -time.Hour, -20*time.Second, 11*time.Second, 16*time.Minute, 5*time.Hour)
	w.note("the clock jumps %v", jump)
	w.tally["clock jumps"]++
	w.clock.Advance(jump)
	w.setBack(max(0, -jump))
	w.house.Tick()
}

func (w *world) changeFaults() {
	w.here.cameraDead = w.oneIn(8)
	w.note("the %s camera is dead: %v", w.here.name, w.here.cameraDead)
	w.changeDisk()
}
