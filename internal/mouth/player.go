package mouth

import "sync"

// Power is averaged over about this many samples, some 30 ms of a voice.
const powerSpan = 512

// A Player is the queue between speech being made and a device, or a scene, that pulls it. It is safe for concurrent use.
type Player struct {
	mu     sync.Mutex
	queue  []queued
	wanted chan struct{}

	pause          pause
	held           int // samples
	power, loudest float64
}

// A queued item is sound or a mark.
type queued struct {
	samples []float32
	mark    func()
	tone    bool // not speech
}

// NewPlayer returns an empty player.
func NewPlayer() *Player { return &Player{wanted: make(chan struct{}, 1)} }

// Wanted receives after something has been queued, so that a resting device can wake.
func (p *Player) Wanted() <-chan struct{} { return p.wanted }

// Add queues samples, which the caller must not change afterwards.
func (p *Player) Add(samples []float32) {
	if len(samples) > 0 {
		p.push(queued{samples: samples})
	}
}

// Mark queues a call, which Pull makes once everything before it has been pulled.
// It may use the player, but must be quick: a device is waiting.
func (p *Player) Mark(reached func()) { p.push(queued{mark: reached}) }

func (p *Player) push(item queued) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.queue = append(p.queue, item)
	select {
	case p.wanted <- struct{}{}:
	default:
	}
}

// Clear drops the sound and the marks that have not been reached, and ends any hold.
func (p *Player) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.queue, p.pause = nil, pause{}
}

// Loudest returns the greatest power of the speech pulled since the last call, by which its echo can be judged.
func (p *Player) Loudest() (power float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	power, p.loudest = p.loudest, 0
	return power
}

func (p *Player) measure(speech []float32) {
	for _, v := range speech {
		p.power += (float64(v*v) - p.power) / powerSpan
		p.loudest = max(p.loudest, p.power)
	}
}

// Busy reports whether any sound or mark is waiting.
func (p *Player) Busy() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.queue) > 0
}

// Pull fills out with the next samples, and with silence when they run out.
// Nothing after a mark is pulled before its call returns, so a mark that clears the player stops what follows it.
func (p *Player) Pull(out []float32) {
	for {
		n, mark := p.pullToMark(out)
		out = out[n:]
		if mark == nil {
			clear(out)
			return
		}
		mark()
	}
}

func (p *Player) pullToMark(out []float32) (n int, mark func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n = p.pause.fill(out)
	p.held += n
	for p.pause.left == 0 && len(p.queue) > 0 && mark == nil {
		head := &p.queue[0]
		copied := copy(out[n:], head.samples)
		p.pause.fadeIn(out[n : n+copied])
		if !head.tone {
			p.measure(out[n : n+copied])
		}
		n += copied
		if head.samples = head.samples[copied:]; len(head.samples) > 0 {
			break
		}
		mark, *head = head.mark, queued{}
		p.queue = p.queue[1:]
	}
	return n, mark
}
