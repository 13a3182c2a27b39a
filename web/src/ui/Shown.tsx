// Controls, formatting and direction marks, and characters that draw nothing. Tabs and line ends are kept.
const unseen = /((?![\t\n])[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800])/u;

const codePoint = (character: string) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** Text from speech, tools, agents or files. What could hide or reorder it is shown, not obeyed. */
export function Shown({ text, children }: { text?: string; children?: string }) {
  const pieces = (text ?? children ?? "").split(unseen);
  return (
    <bdi class="shown">
      {pieces.map((piece, i) => (i % 2 ? <span class="unseen">{codePoint(piece)}</span> : piece))}
    </bdi>
  );
}
