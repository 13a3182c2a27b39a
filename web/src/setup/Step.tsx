import type { ComponentProps } from "preact";
import { Sheet } from "../shell/Sheet";
import "./setup.css";

const labels = {
  address: "Address",
  passkey: "Passkey",
  voice: "Voice",
  face: "Face",
  comforts: "Room",
  command: "Try it",
};

type Props = Omit<ComponentProps<typeof Sheet>, "above"> & { step?: keyof typeof labels };

/** One screen of the set-up, under a row that shows how far it has come. */
export function Step({ step, ...sheet }: Props) {
  const progress = step && (
    <ol class="setup-steps" aria-label="Steps of the set-up">
      {Object.entries(labels).map(([name, label]) => (
        <li key={name} aria-current={name === step ? "step" : undefined}>
          {label}
        </li>
      ))}
    </ol>
  );
  return <Sheet above={progress} {...sheet} />;
}
