import { openAudio } from "./audio";

// Sound starts this many seconds after it arrives, to ride out an uneven network.
const cushion = 0.06;

export interface Speaker {
  /** Plays 16-bit samples after those given before. */
  play(samples: Int16Array): void;
  /** Drops everything that has not been played. */
  hush(): void;
  close(): void;
}

/** Opens the speaker. It counts as blocked until `onBlocked` says otherwise. */
export function openSpeaker(rate: number, onBlocked: (blocked: boolean) => void): Speaker {
  const context = openAudio(rate, onBlocked);
  const playing = new Set<AudioBufferSourceNode>();
  let next = 0; // in samples, so that pieces meet without a click

  function play(samples: Int16Array) {
    if (context.state !== "running") return;
    const buffer = context.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 32768),
      0,
    );
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = () => playing.delete(source);
    playing.add(source);
    if (next <= context.currentTime * rate) next = Math.ceil((context.currentTime + cushion) * rate);
    source.start(next / rate);
    next += samples.length;
  }

  function hush() {
    for (const source of playing) source.stop();
    next = 0;
  }

  return { play, hush, close: () => void context.close() };
}
