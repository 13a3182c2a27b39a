export interface Errors {
  cuts: { accept: number; reject: number };
  strangers_accepted: number;
  own_uncertain: number;
  own_rejected: number;
}

/** The evidence for one length of speech. */
export interface Comparison {
  seconds: number;
  own_trials: number;
  stranger_trials: number;
  current: Errors;
  proposed: Errors;
  curve: Errors[];
}

export const missed = (errors: Errors) => errors.own_uncertain + errors.own_rejected;

const x = (cut: number) => 46 + 344 * cut;
const y = (rate: number) => 150 - 130 * rate;

/** Both error rates against the cut. The table beside it gives the figures. */
export function ErrorPlot({ at, member }: { at: Comparison; member: string }) {
  const line = (rate: (errors: Errors) => number) => at.curve.map((e) => `${x(e.cuts.accept)},${y(rate(e))}`).join(" ");
  const [current, proposed] = [at.current.cuts.accept, at.proposed.cuts.accept];
  const marker = (name: string, cut: number, other: number) => (
    <g class="plot-cut">
      <line x1={x(cut)} x2={x(cut)} y1={y(0)} y2={y(1) - 4} />
      <text x={x(cut)} y={y(1) - 8} text-anchor={cut === other ? "middle" : cut < other ? "end" : "start"}>
        {name}
      </text>
    </g>
  );
  return (
    <figure class="plot">
      <svg viewBox="0 0 400 186" role="img" aria-label="Both error rates, for each cut from 0 to 1">
        {[0, 0.5, 1].map((tick) => (
          <g key={tick}>
            <line class="plot-grid" x1={x(0)} x2={x(1)} y1={y(tick)} y2={y(tick)} />
            <text x={x(0) - 6} y={y(tick) + 4} text-anchor="end">
              {100 * tick}%
            </text>
            <text x={x(tick)} y={y(0) + 15} text-anchor="middle">
              {tick}
            </text>
          </g>
        ))}
        <text x={x(0.5)} y={y(0) + 32} text-anchor="middle">
          Cut: how alike a voice must be
        </text>
        {marker("current", current, proposed)}
        {proposed !== current && marker("proposed", proposed, current)}
        <polyline class="plot-strangers" points={line((e) => e.strangers_accepted / at.stranger_trials)} />
        <polyline class="plot-own" points={line((e) => missed(e) / at.own_trials)} />
      </svg>
      <figcaption class="row">
        <span class="plot-strangers">Strangers accepted</span>
        <span class="plot-own">{member} not accepted</span>
      </figcaption>
    </figure>
  );
}
