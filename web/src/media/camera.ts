import { closeDevice, DeviceError, openDevice, whenLost } from "./devices";

const longestSide = 960;
const quality = 0.8;
const frameWait = 2000;

export interface Camera {
  /** For a preview: give it to a video element as `srcObject`. */
  stream: MediaStream;
  /** Resolves with a JPEG of a frame that no earlier call returned. It fails if the camera has frozen. */
  grab(): Promise<Blob>;
  close(): void;
}

/** Opens the camera that faces the room, or throws a DeviceError. */
export async function openCamera(onLost?: (error: DeviceError) => void): Promise<Camera> {
  const stream = await openDevice("camera", {
    video: { facingMode: "user", width: { ideal: 960 }, frameRate: { ideal: 15 } },
  });
  whenLost(stream, "camera", onLost);
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, srcObject: stream });
  const canvas = document.createElement("canvas");
  // A video that does not play shows up as a frozen camera.
  video.play().catch(() => undefined);

  const nextFrame = () =>
    new Promise<void>((resolve, reject) => {
      video.requestVideoFrameCallback(() => resolve());
      setTimeout(() => reject(new DeviceError("The camera is not sending pictures.")), frameWait);
    });

  async function grab(): Promise<Blob> {
    await nextFrame();
    const scale = Math.min(1, longestSide / Math.max(video.videoWidth, video.videoHeight));
    canvas.width = Math.round(video.videoWidth * scale);
    canvas.height = Math.round(video.videoHeight * scale);
    canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
    const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
    if (!picture) throw new DeviceError("The camera's picture could not be read.");
    return picture;
  }

  return { stream, grab, close: () => closeDevice(stream) };
}
