// Runs on the audio thread, and hands the page 32 ms of 16-bit sound at a time.

declare const currentFrame: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

const frameSamples = 512;

class Capture extends AudioWorkletProcessor {
  private samples = new Int16Array(frameSamples);
  private filled = 0;
  private expected = 0;
  private gap = false;

  process(inputs: Float32Array[][]): boolean {
    const input = inputs[0]?.[0];
    if (!input) return true;
    this.gap ||= currentFrame > this.expected;
    this.expected = currentFrame + input.length;
    for (const sample of input) {
      this.samples[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled === frameSamples) {
        this.port.postMessage({ samples: this.samples, gap: this.gap }, [this.samples.buffer]);
        this.samples = new Int16Array(frameSamples);
        this.filled = 0;
        this.gap = false;
      }
    }
    return true;
  }
}

registerProcessor("capture", Capture);

export {};
