import { openAudio } from "./audio";
import { closeDevice, DeviceError, openDevice, whenLost } from "./devices";

export const microphoneRate = 16000;

export interface Microphone {
  /** Ends the capture itself, so that the browser's recording light goes out. */
  close(): void;
}

export interface MicrophoneEvents {
  onLost?: (error: DeviceError) => void;
  /** The browser passes no sound until the page is touched. */
  onBlocked?: (blocked: boolean) => void;
}

/**
 * Opens the microphone with echo cancellation, or throws a DeviceError.
 * A frame has `gap` set when sound before it was lost. Levels run from 0 to 1.
 */
export async function openMicrophone(
  onFrame: (samples: Int16Array<ArrayBuffer>, gap: boolean) => void,
  onLevel?: (level: number) => void,
  events: MicrophoneEvents = {},
): Promise<Microphone> {
  // Noise suppression and gain control change the voice by which a member is known.
  const stream = await openDevice("microphone", {
    audio: { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false },
  });
  const context = openAudio(microphoneRate, events.onBlocked);
  let open = true;
  const close = () => {
    if (open) void context.close();
    open = false;
    closeDevice(stream);
  };
  whenLost(stream, "microphone", events.onLost);
  let muted = false;
  for (const track of stream.getTracks()) track.onmute = track.onunmute = () => (muted = true);
  try {
    await context.audioWorklet.addModule("/capture.worklet.js");
    const capture = new AudioWorkletNode(context, "capture", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    capture.port.onmessage = ({ data }: MessageEvent<{ samples: Int16Array<ArrayBuffer>; gap: boolean }>) => {
      if (!open) return;
      onLevel?.(levelOf(data.samples));
      onFrame(data.samples, data.gap || muted);
      muted = false;
    };
    context.createMediaStreamSource(stream).connect(capture);
  } catch {
    close();
    throw new DeviceError("This browser cannot record for Sotto. Try Chrome or Safari.");
  }
  return { close };
}

/** Spreads the 60 decibels below full scale over 0 to 1. */
function levelOf(samples: Int16Array): number {
  const power = samples.reduce((sum, sample) => sum + (sample / 32768) ** 2, 0) / samples.length;
  return Math.max(0, 1 + (10 * Math.log10(power)) / 60);
}
