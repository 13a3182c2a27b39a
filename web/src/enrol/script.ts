import { useEffect } from "preact/hooks";
import { get, post } from "../api";
import { useLoad } from "../ui";

/** What to ask of someone who enrols, and whether the models for it are loaded. */
interface Script {
  sentences: string[];
  calibration: string[];
  poses: string[];
  can_hear: boolean;
  can_see: boolean;
}

/** Each recording or picture is base64. */
type Samples = { voice: string[] } | { faces: string[] };

export interface EnrolmentProps {
  member: string;
  onDone: () => void;
}

/** Asks again until the model that is needed has arrived. */
export function useScript(needs: "can_hear" | "can_see") {
  const script = useLoad(() => get<Script>("/v1/enrolment"));
  const { data, reload } = script;
  useEffect(() => {
    if (!data || data[needs]) return;
    const timer = setTimeout(() => void reload(), 2000);
    return () => clearTimeout(timer);
  }, [data, needs, reload]);
  return script;
}

export const memberPath = (member: string) => `/v1/members/${encodeURIComponent(member)}`;

export const saveProfile = (member: string, samples: Samples) => post(`${memberPath(member)}/profiles`, samples);

/** Throws if the take or picture should be repeated. */
export async function judge(samples: Samples) {
  const { fault } = await post<{ fault: string }>("/v1/enrolment/check", samples);
  if (fault) throw new Error(`${fault}. Once more, please.`);
}

export function base64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(new Error("This browser ran out of memory."));
    reader.readAsDataURL(blob);
  });
}
