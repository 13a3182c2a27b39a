import { openSocket } from "../api";
import type { Speaker } from "../media";
import { refreshSession } from "../session";
import { store } from "../store";
import { blanked, type Button, type State } from "./state";

export type Status = "connecting" | "open" | "stalled" | "lost" | "replaced" | "no_room";

// The daemon ticks five times a second.
const stalledMs = 1000;
const lostMs = 5000;
const retryMs = 1000;
// With this much unsent, more sound or pictures would only arrive stale.
const maxBuffered = 256 << 10;
const maxPictureBytes = 500 << 10;
const headerBytes = 6;
const kinds = { sound: 1, picture: 2 };
const endings: Record<number, Status> = { 4001: "replaced", 4002: "no_room" };

/** The Wall's one socket to the daemon, which it keeps open. internal/wall/protocol.go describes the messages. */
export class Link {
  readonly view = store<{ status: Status; state?: State }>({ status: "connecting" });
  /** Set while the browser can play sound. */
  speaker?: Speaker;
  /** Set while the camera is open. */
  grab?: () => Promise<Blob | undefined>;

  private socket?: WebSocket;
  private state?: State;
  private timers: number[] = [];
  private tick = 0;
  private soundLost = true;
  private grabbing = false;

  connect() {
    this.close();
    if (this.view.get().status !== "lost") this.show("connecting");
    const socket = openSocket("/v1/wall");
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => this.receive(data);
    socket.onclose = ({ code }) => this.lose(endings[code] ?? "lost");
    this.socket = socket;
    this.timers = [setTimeout(() => this.lose("lost"), 2 * lostMs)];
  }

  close() {
    this.timers.forEach(clearTimeout);
    this.speaker?.hush();
    if (this.socket) this.socket.onmessage = this.socket.onclose = null;
    this.socket?.close();
    this.socket = undefined;
    this.tick = 0;
    this.soundLost = true;
  }

  press(button: Button) {
    this.send(JSON.stringify({ press: button }));
    // The capture closes at once, whether or not the daemon answers.
    if (button === "mic_off" && this.state) {
      this.state = { ...this.state, microphone: "off" };
      this.show(this.view.get().status);
    }
  }

  deny(id: string) {
    this.send(JSON.stringify({ deny: id }));
  }

  sendSound(samples: Int16Array, gap: boolean) {
    const bytes = new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength);
    this.soundLost = !this.sendCapture(kinds.sound, gap || this.soundLost, this.tick, bytes);
  }

  private show(status: Status) {
    this.view.set({ status, state: status === "open" ? this.state : this.state && blanked(this.state) });
  }

  private lose(status: Status) {
    this.close();
    this.state &&= blanked(this.state);
    this.show(status);
    if (status !== "lost") return;
    // A refused socket does not say why. This browser may have been revoked.
    refreshSession().catch(() => undefined);
    this.timers = [setTimeout(() => this.connect(), retryMs)];
  }

  private receive(data: string | ArrayBuffer) {
    if (typeof data !== "string") return this.speaker?.play(new Int16Array(data));
    const { state, hush, tick } = JSON.parse(data) as { state?: State; hush?: boolean; tick?: number };
    if (hush) this.speaker?.hush();
    if (state) this.state = state;
    if (state || (tick && this.view.get().status !== "open")) this.show("open");
    if (!tick) return;
    this.tick = tick;
    this.timers.forEach(clearTimeout);
    this.timers = [setTimeout(() => this.show("stalled"), stalledMs), setTimeout(() => this.lose("lost"), lostMs)];
    this.send(JSON.stringify({ speaker: Boolean(this.speaker) }));
    void this.sendPicture();
  }

  private async sendPicture() {
    if (!this.grab || this.grabbing) return;
    const { socket, tick } = this;
    this.grabbing = true;
    try {
      const picture = await (await this.grab())?.arrayBuffer();
      if (picture && picture.byteLength <= maxPictureBytes && socket === this.socket) {
        this.sendCapture(kinds.picture, false, tick, new Uint8Array(picture));
      }
    } finally {
      this.grabbing = false;
    }
  }

  private sendCapture(kind: number, gap: boolean, tick: number, bytes: Uint8Array): boolean {
    if (!tick || !this.socket || this.socket.bufferedAmount > maxBuffered) return false;
    const message = new Uint8Array(headerBytes + bytes.length);
    message.set([kind, Number(gap)]);
    new DataView(message.buffer).setUint32(2, tick, true);
    message.set(bytes, headerBytes);
    this.send(message);
    return true;
  }

  private send(message: string | Uint8Array) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(message);
  }
}
