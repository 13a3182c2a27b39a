import { get } from "../api";
import { useLoad } from "../ui";

/** The assistant's name, and whether the house is only for practice. */
export const useAbout = () => useLoad(() => get<{ name: string; practice: boolean }>("/v1/about")).data;
