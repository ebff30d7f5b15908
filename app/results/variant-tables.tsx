import { formatMs, formatValue } from '../../src/report/format';
import type { Report, VariantReport } from '../../src/report/report';
import { Legend, TableFrame } from '../charts';
import { VerdictBadge } from '../ui/verdict-badge';
import { breakdown, colourOf, PART_NAMES } from './breakdown';
import { phaseKeys } from './phase-legend';
import { SPEEDUPS, Speedup, SpeedupCaption } from './speedup';

function VariantName({ variant: { name, device } }: { variant: VariantReport }) {
  return (
    <th scope="row" className="variant-name">
      {name} {name !== device && <span className="device">{device.toUpperCase()}</span>}
    </th>
  );
}

export function VariantTable({ report }: { report: Report }) {
  return (
    <div>
      <TableFrame name="Variants" className="variants">
        <SpeedupCaption report={report} />
        <thead>
          <tr>
            <th>Variant</th>
            <th className="left">Verdict</th>
            <th title="The median, with any set-up">End to end</th>
            {SPEEDUPS.map(({ name, help }) => (
              <th key={name} title={help}>
                {name}
              </th>
            ))}
            <th className="left wide">Breakdown</th>
          </tr>
        </thead>
        <tbody>
          {report.variants.map((variant) => (
            <tr key={`${variant.device} ${variant.name}`}>
              <VariantName variant={variant} />
              <td className="left">
                {variant.reference && ['pass', 'unchecked'].includes(variant.verdict) ? (
                  <span className="muted">Reference</span>
                ) : (
                  <VerdictBadge verdict={variant.verdict} />
                )}
              </td>
              <td>{formatMs(variant.timing?.endToEndMs ?? 0)}</td>
              {SPEEDUPS.map(({ measure }) => (
                <Speedup key={measure} report={report} variant={variant} measure={measure} />
              ))}
              <td className="wide">
                <ShareBar variant={variant} />
              </td>
            </tr>
          ))}
        </tbody>
      </TableFrame>
      <Legend keys={phaseKeys(report.variants)} />
    </div>
  );
}

function ShareBar({ variant }: { variant: VariantReport }) {
  const { parts, totalMs } = breakdown(variant, true);
  if (!parts.length) return null;
  const text = parts.map(({ part, ms }) => `${PART_NAMES[part]} ${formatMs(ms)}`).join(', ');
  return (
    <div className="share-bar" role="img" aria-label={text} title={text}>
      {parts.map(({ part, ms }) => (
        <span key={part} style={{ width: `${(100 * ms) / totalMs}%`, background: colourOf(part) }} />
      ))}
    </div>
  );
}

export function SummaryTable({ variants }: Pick<Report, 'variants'>) {
  const shown = variants.filter(({ summary }) => Object.keys(summary).length);
  const keys = [...new Set(shown.flatMap(({ summary }) => Object.keys(summary)))];
  if (!keys.length) return null;
  return (
    <TableFrame name="Summary" className="summary">
      <thead>
        <tr>
          <th>Summary</th>
          {shown.map(({ name, device }) => (
            <th key={`${device} ${name}`}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {keys.map((key) => (
          <tr key={key}>
            <th scope="row">{key}</th>
            {shown.map(({ name, device, summary }) => {
              const text = summary[key] === undefined ? '–' : formatValue(summary[key]);
              return (
                <td key={`${device} ${name}`} title={text}>
                  <span>{text}</span>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}
