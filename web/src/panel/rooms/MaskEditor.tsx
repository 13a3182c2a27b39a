import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { getPicture } from "../../api";
import { openCamera } from "../../media";
import { Button, Failure, Field, useAction } from "../../ui";
import type { Mask } from "./settings";

const edges = ["Left", "Top", "Right", "Bottom"];
const step = 0.01;
const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-step, 0],
  ArrowRight: [step, 0],
  ArrowUp: [0, -step],
  ArrowDown: [0, step],
};

const within = (value: number, low = 0, high = 1) => Math.round(100 * Math.min(Math.max(value, low), high)) / 100;
const percent = (value: number) => `${Math.round(1000 * value) / 10}%`;
const isArea = ([left, top, right, bottom]: Mask) => left < right && top < bottom;

function nudged([left, top, right, bottom]: Mask, [dx, dy]: [number, number], resize: boolean): Mask {
  if (resize) return [left, top, within(right + dx, left + step), within(bottom + dy, top + step)];
  const [x, y] = [within(dx, -left, 1 - right), within(dy, -top, 1 - bottom)];
  return [within(left + x), within(top + y), within(right + x), within(bottom + y)];
}

async function takePicture(path: string): Promise<Blob> {
  if (!path) {
    const camera = await openCamera();
    return camera.grab().finally(() => camera.close());
  }
  const picture = await getPicture(path);
  if (!picture) throw new Error("The camera gave no picture. Some serve only one viewer: use the blank frame.");
  return picture;
}

interface Props {
  saved: Mask[];
  /** Where to get the camera's picture, or "" for this device's camera. */
  picturePath: string;
  save: (masks: Mask[]) => Promise<void>;
}

/** Rectangles on a picture or a blank frame: drawn by dragging, or added, moved and sized by keyboard. */
export function MaskEditor({ saved, picturePath, save }: Props) {
  const [masks, setMasks] = useState(saved);
  const [chosen, setChosen] = useState(0);
  const [picture, setPicture] = useState<string>();
  const corner = useRef<[number, number]>();
  const [taking, saving] = [useAction(), useAction()];
  useEffect(() => () => URL.revokeObjectURL(picture ?? ""), [picture]);

  const replace = (i: number, mask: Mask) => setMasks((all) => all.map((other, j) => (i === j ? mask : other)));
  const add = (mask: Mask) => {
    setChosen(masks.length);
    setMasks([...masks, mask]);
  };
  const remove = () => {
    setMasks(masks.filter((_, i) => i !== chosen));
    setChosen(0);
  };

  type Pointer = JSX.TargetedPointerEvent<SVGSVGElement>;
  const pointOf = ({ currentTarget, clientX, clientY }: Pointer): [number, number] => {
    const box = currentTarget.getBoundingClientRect();
    return [within((clientX - box.x) / box.width), within((clientY - box.y) / box.height)];
  };
  const begin = (event: Pointer) => {
    if (event.target !== event.currentTarget) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    corner.current = pointOf(event);
    add([...corner.current, ...corner.current]);
  };
  const drag = (event: Pointer) => {
    if (!corner.current) return;
    const [[x1, y1], [x2, y2]] = [corner.current, pointOf(event)];
    replace(chosen, [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)]);
  };
  const end = () => {
    if (corner.current) setMasks((all) => all.filter(isArea));
    corner.current = undefined;
  };
  const press = (event: KeyboardEvent, mask: Mask) => {
    const arrow = arrows[event.key];
    if (arrow) replace(chosen, nudged(mask, arrow, event.shiftKey));
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else return;
    event.preventDefault();
  };

  const current = masks[chosen];
  return (
    <>
      <p class="hint">
        Sotto sees no face behind a mask, not even a visitor's. Drag over a television or a portrait. Arrow keys move a
        mask, and with Shift they resize it.
      </p>
      <div class="mask-frame">
        {picture && <img src={picture} alt="What the camera sees" />}
        <svg role="group" aria-label="Masks" onPointerDown={begin} onPointerMove={drag} onLostPointerCapture={end}>
          {masks.map((mask, i) => (
            <rect
              key={i}
              class={i === chosen ? "chosen" : undefined}
              x={percent(mask[0])}
              y={percent(mask[1])}
              width={percent(Math.max(0, mask[2] - mask[0]))}
              height={percent(Math.max(0, mask[3] - mask[1]))}
              tabindex={0}
              role="button"
              aria-label={`Mask ${i + 1}: ${mask.map((value, j) => `${edges[j]} ${percent(value)}`).join(", ")}`}
              onFocusCapture={() => setChosen(i)}
              onPointerDown={() => setChosen(i)}
              onKeyDown={(event) => press(event, mask)}
            />
          ))}
        </svg>
      </div>
      <div class="row">
        <Button size="small" icon="plus" onClick={() => add([0.35, 0.35, 0.65, 0.65])}>
          Add mask
        </Button>
        <Button size="small" icon="trash" disabled={!current} onClick={remove}>
          Remove mask
        </Button>
        <Button
          size="small"
          icon="camera"
          busy={taking.busy}
          onClick={() => taking.run(async () => setPicture(URL.createObjectURL(await takePicture(picturePath))))}
        >
          {picturePath ? "Show the camera's picture" : "Show this device's picture"}
        </Button>
      </div>
      {current && (
        <div class="mask-edges">
          {edges.map((edge, j) => (
            <Field
              key={edge}
              label={`${edge} %`}
              type="number"
              min={0}
              max={100}
              value={String(Math.round(100 * (current[j] ?? 0)))}
              onChange={(to) =>
                replace(chosen, current.map((value, k) => (k === j ? within(Number(to) / 100) : value)) as Mask)
              }
            />
          ))}
        </div>
      )}
      <Failure
        error={
          masks.every(isArea) || corner.current ? (saving.error ?? taking.error) : "A mask needs a width and a height."
        }
      />
      <Button
        kind="primary"
        busy={saving.busy}
        disabled={!masks.every(isArea)}
        onClick={() => saving.run(() => save(masks))}
      >
        Save masks
      </Button>
    </>
  );
}
