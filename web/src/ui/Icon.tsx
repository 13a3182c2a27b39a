const circle = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const box = (x: number, y: number, w: number, h: number) =>
  `M${x + 2} ${y}h${w - 4}q2 0 2 2v${h - 4}q0 2-2 2h${4 - w}q-2 0-2-2v${4 - h}q0-2 2-2z`;

const ring = circle(12, 12, 9);
const slash = "M4 4l16 16";
const microphone = "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21";
const camera = box(3, 6, 13, 12) + "M16 11l5-3v8l-5-3";
const eye = "M2.5 12Q6 5.5 12 5.5t9.5 6.5Q18 18.5 12 18.5T2.5 12z" + circle(12, 12, 2.5);

// Strokes on a grid of 24.
const paths = {
  back: "M14 6l-6 6 6 6",
  bell: "M4.5 17q2-2 2-7a5.5 5.5 0 0 1 11 0q0 5 2 7zM10 20.5h4",
  camera,
  "camera-off": camera + slash,
  chat: "M6 4h12q3 0 3 3v7q0 3-3 3h-7l-5 4v-4q-3 0-3-3V7q0-3 3-3zM8 9h8M8 12.5h5",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: ring + "M12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  copy: box(9, 9, 11, 11) + "M5 15q-1 0-1-2V6q0-2 2-2h7q2 0 2 1",
  door: "M3 21h18M6 21V5q0-2 2-2h8q2 0 2 2v16M14.5 12v1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  eye,
  "eye-off": eye + slash,
  face: ring + "M9 9.5v1M15 9.5v1M8.5 14.5q3.5 3.5 7 0",
  home: "M4 10.5L12 3.5l8 7V19q0 1.5-1.5 1.5h-13Q4 20.5 4 19zM10 20.5v-6h4v6",
  inbox: box(3, 4, 18, 16) + "M3 13h5l1.5 3h5l1.5-3h5",
  info: ring + "M12 11v5.5M12 7.7v.1",
  key: circle(8, 15.5, 4.5) + "M11.3 12.3L20 3.5M16.5 7l3 3",
  ledger: circle(6, 6, 2) + circle(6, 18, 2) + "M6 8v8M12 6h8M12 12h6M12 18h8",
  link: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  lock: box(5, 10, 14, 11) + "M8 10V7a4 4 0 0 1 8 0v3M12 14.5v2",
  menu: "M4 7h16M4 12h16M4 17h16",
  microphone,
  "microphone-off": microphone + slash,
  next: "M10 6l6 6-6 6",
  people: circle(9, 8, 3.5) + "M2.5 20a6.5 6 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18 14.7q3.5 1.5 3.5 5.3",
  person: circle(12, 8, 4) + "M4.5 21a7.5 6 0 0 1 15 0",
  phone: box(6.5, 2.5, 11, 19) + "M11 18h2",
  plus: "M12 5v14M5 12h14",
  rules: "M4 7h8M17 7h3M4 17h3M12 17h8" + circle(14.5, 7, 2.5) + circle(9.5, 17, 2.5),
  send: "M12 19V5M6 11l6-6 6 6",
  shield: "M12 3l7.5 3v6q0 6-7.5 9-7.5-3-7.5-9V6zM9 12l2.2 2.2L15 10",
  "sign-out": "M10 4H6Q4 4 4 6v12q0 2 2 2h4M10 12h10M16 8l4 4-4 4",
  speaker: "M4 9.5h3.5L12 5v14l-4.5-4.5H4zM15.5 9q2 3 0 6M18.5 6.5q4 5.5 0 11",
  terminal: box(3, 4, 18, 16) + "M7 9.5l3 2.5-3 2.5M12.5 15H17",
  timer: circle(12, 13.5, 7.5) + "M12 10v3.5M9.5 2.5h5",
  token: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  unlock: box(5, 10, 14, 11) + "M8 10V7a4 4 0 0 1 7.7-1.5M12 14.5v2",
  wall: box(3, 4, 18, 13) + "M9 20.5h6",
  warning: "M12 3.5L21.5 20h-19zM12 10v4M12 17v.1",
};

export type IconName = keyof typeof paths;

/** Icons only decorate: the words beside them carry the meaning. */
export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={paths[name]} />
  </svg>
);

/** A house in which a voice drops to a whisper. */
export const Logo = () => (
  <span class="logo">
    <svg viewBox="0 0 32 32" aria-hidden="true">
      <path d="M13.4 2.9a4 4 0 0 1 5.2 0l10 8.5a4 4 0 0 1 1.4 3.1V26a4 4 0 0 1-4 4H6a4 4 0 0 1-4-4V14.5a4 4 0 0 1 1.4-3.1z" />
      <path d="M10.5 14v9M16 16v5M21.5 18v1" />
    </svg>
    Sotto
  </span>
);
