import { useState } from 'react';
import { Choice } from '../sweep/choice';

const ALL = 'All variants';

/** All of `names` while they fit on a chart, and otherwise the last, until the user chooses. */
export function useVariantChoice(names: string[], fit: boolean) {
  const [chosen, choose] = useState<string>();
  const options = fit ? [ALL, ...names] : names;
  const value = options.find((option) => option === chosen) ?? (fit ? ALL : names[names.length - 1]);
  return {
    shown: value === ALL ? names : [value],
    control: names.length > 1 && <Choice label="Show" options={options} value={value} onChange={choose} />,
  };
}
