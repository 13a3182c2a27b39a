/** The steps that follow the passkey. The one that is due is kept, so that closing the page loses nothing. */
export const laterSteps = ["voice", "face", "comforts", "command"] as const;
export type LaterStep = (typeof laterSteps)[number];

const key = "sotto.setup";

export const asLaterStep = (name: string | null) => laterSteps.find((step) => step === name);
export const unfinishedStep = () => asLaterStep(localStorage.getItem(key));

export function keepStep(step: LaterStep | undefined) {
  if (step) localStorage.setItem(key, step);
  else localStorage.removeItem(key);
}
