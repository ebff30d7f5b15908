import type { PropsWithChildren } from 'react';

export function WithOthers({ children }: PropsWithChildren<{ panel: string }>) {
  return children;
}
