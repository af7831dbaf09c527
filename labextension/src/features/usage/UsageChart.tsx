/** Tokens by day, stacked by model. */

import type { Day } from '../../client/wire.generated';
import { usePanel } from '../../state';
import { formatCount } from '../../ui';
import { countMark, sumOf } from '../../views/transcript/figures';
import { DAYS, formatDay, type ModelSum, recentDays, tokensOf } from './ledger';

// In pixels. Widths are percentages, so that the chart stretches and its text does not.
const TOP = 16;
const PLOT = 96;
const HEIGHT = TOP + PLOT + 18;

export function UsageChart({ entries, models }: { entries: Day[]; models: ModelSum[] }) {
  const { trans } = usePanel();
  const days = recentDays(entries).map(day => ({ day, used: entries.filter(entry => entry.day === day) }));
  const most = roundedUp(Math.max(...days.map(({ used }) => tokensOf(sumOf(used)))));
  return (
    <svg className="hc-usage-chart" height={HEIGHT} role="img" aria-label={trans.__('Tokens by day and model')}>
      <text y={TOP - 5}>{trans.__('%1 tokens', formatCount(most))}</text>
      {[TOP, TOP + PLOT / 2, TOP + PLOT].map(y => (
        <line key={y} x2="100%" y1={y + 0.5} y2={y + 0.5} />
      ))}
      {days.map(({ day, used }, at) => {
        let y = TOP + PLOT;
        const stack = models.flatMap(({ model, colour }) =>
          used
            .filter(entry => entry.model === model)
            .map(entry => ({ model, colour, tokens: tokensOf(entry), mark: countMark(entry) }))
        );
        const lines = stack.map(({ model, tokens, mark }) => `${model}: ${mark}${tokens.toLocaleString()}`);
        return (
          <g key={day}>
            <title>{[formatDay(day), ...lines].join('\n')}</title>
            <rect className="hc-usage-day" x={percent(at)} width={percent(1)} y={TOP} height={PLOT} />
            {stack.map(({ model, colour, tokens }) => {
              const height = Math.max(1, (PLOT * tokens) / most);
              y -= height;
              const box = { x: percent(at + 0.12), y, width: percent(0.76), height };
              return <rect key={model} {...box} style={{ fill: colour }} />;
            })}
          </g>
        );
      })}
      <text y={HEIGHT - 3}>{formatDay(days[0].day)}</text>
      <text y={HEIGHT - 3} x={percent(DAYS / 2 + 0.5)} textAnchor="middle">
        {formatDay(days[DAYS / 2].day)}
      </text>
      <text y={HEIGHT - 3} x="100%" textAnchor="end">
        {formatDay(days[DAYS - 1].day)}
      </text>
    </svg>
  );
}

const percent = (days: number) => `${(100 * days) / DAYS}%`;

/** To one significant digit, for the top of the scale. */
function roundedUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return Math.max(1, Math.ceil(value / unit)) * unit;
}
