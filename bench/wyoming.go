package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"sync"

	"github.com/sotto/sotto/internal/wyoming"
)

// connectSatellite plays a satellite that always streams.
func connectSatellite(ctx context.Context, running *sync.WaitGroup, home *household, r *remote) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	satellite := wyoming.Satellite{Address: listener.Addr().String(), Room: home.Assistant().Rooms[0], Ear: senses().Ear, Voice: senses().Voice}
	running.Go(func() { _ = satellite.Run(ctx, func() {}) }) // an early end shows as turns unanswered
	conn := must(listener.Accept())
	send := func(kind, data string, payload []byte) {
		_, _ = conn.Write(fmt.Appendf(nil, `{"type":%q,"data":{%s},"payload_length":%d}`+"\n%s", kind, data, len(payload), payload))
	}
	send("info", `"satellite":{}`, nil)
	send("run-pipeline", `"start_stage":"wake","end_stage":"tts"`, nil)
	r.send = func(pcm []byte) { send("audio-chunk", `"rate":16000,"width":2,"channels":1`, pcm) }
	running.Go(func() {
		defer func() { _ = conn.Close() }()
		for frames := bufio.NewReader(conn); ; {
			var header struct {
				Type   string
				Length int `json:"payload_length"`
			}
			if line, err := frames.ReadBytes('\n'); err != nil || json.Unmarshal(line, &header) != nil {
				return
			}
			payload := make([]byte, header.Length)
			if _, err := io.ReadFull(frames, payload); err != nil {
				return
			}
			if r.receive(payload); header.Type == "audio-stop" {
				send("played", "", nil)
			}
		}
	})
}
