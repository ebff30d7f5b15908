/** Lays a visit out in columns, which are banks or segments. Positions and lengths count columns. */
import { type AccessPattern, BANK_BYTES, BANKS, SEGMENT_BYTES, type Visit } from '../../../src/report/access';
import { bankCost, bankLoads, segmentCost, segmentsOf } from '../../../src/report/access-costs';
import { counted, formatCount } from '../../../src/report/format';

interface Plot {
  columns: ('unused' | 'used' | 'conflict')[];
  marks: { row: number; start: number; length: number }[];
  axis: string;
  ends: [string, string];
  sentence: string;
}

function banksPlot({ bytes, action }: AccessPattern, visit: Visit, addresses: number[]): Plot {
  const isAtomic = action === 'atomic write';
  const { cost, fewest } = bankCost(addresses, bytes, isAtomic);
  const banksOf = (address: number) => bankLoads([address], bytes, false).flatMap((load, bank) => (load ? [bank] : []));
  return {
    columns: bankLoads(addresses, bytes, isAtomic).map((load) =>
      load > fewest ? 'conflict' : load ? 'used' : 'unused',
    ),
    marks: visit.flatMap((at, row) => (at < 0 ? [] : banksOf(at).map((start) => ({ row, start, length: 1 })))),
    axis: `bank, of ${BANK_BYTES} bytes`,
    ends: ['0', `${BANKS - 1}`],
    sentence: `The busiest bank serves ${counted(cost, 'word')}, and the fewest is ${fewest}.`,
  };
}

/** However many segments lie untouched between two that are touched, they take one column. */
function segmentsPlot({ bytes }: AccessPattern, visit: Visit, addresses: number[]): Plot {
  const { cost, fewest } = segmentCost(addresses, bytes);
  const segments = segmentsOf(addresses, bytes);
  const shown = segments.flatMap((segment, i) => (i && segment > segments[i - 1] + 1 ? [-1, segment] : segment));
  const startOf = (at: number) => shown.indexOf(Math.floor(at / SEGMENT_BYTES)) + ((at / SEGMENT_BYTES) % 1);
  return {
    columns: shown.map((segment) => (segment < 0 ? 'unused' : 'used')),
    marks: visit.flatMap((at, row) => (at < 0 ? [] : { row, start: startOf(at), length: bytes / SEGMENT_BYTES })),
    axis: shown.length > cost ? 'byte, gaps cut' : 'byte',
    ends: [formatCount(segments[0] * SEGMENT_BYTES), formatCount((segments[cost - 1] + 1) * SEGMENT_BYTES - 1)],
    sentence: `This warp touches ${counted(cost, 'segment')}, and the fewest is ${fewest}.`,
  };
}

export function plotOf(pattern: AccessPattern, visit: Visit): Plot {
  const addresses = visit.filter((address) => address >= 0).sort((a, b) => a - b);
  return (pattern.space === 'workgroup' ? banksPlot : segmentsPlot)(pattern, visit, addresses);
}
