import { Sheet } from "../shell/Sheet";
import { LinkButton } from "../ui";
import { WallForm } from "./WallForm";

export function BecomeWall() {
  return (
    <Sheet
      icon="wall"
      title="Give a room a Wall"
      lead="This browser becomes its screen, microphone, speaker and camera."
    >
      <WallForm />
      <LinkButton kind="quiet" href="#/panel">
        Back to the control panel
      </LinkButton>
    </Sheet>
  );
}
