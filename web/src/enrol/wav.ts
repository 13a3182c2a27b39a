import { microphoneRate } from "../media";

/** Wraps the microphone's frames as a mono, 16-bit WAV file. */
export function wav(frames: Int16Array<ArrayBuffer>[]): Blob {
  const bytes = frames.reduce((sum, frame) => sum + frame.byteLength, 0);
  const long = (...values: number[]) => new Uint32Array(values);
  const short = (...values: number[]) => new Uint16Array(values);
  const format = [short(1, 1), long(microphoneRate, 2 * microphoneRate), short(2, 16)];
  return new Blob(["RIFF", long(36 + bytes), "WAVEfmt ", long(16), ...format, "data", long(bytes), ...frames]);
}
