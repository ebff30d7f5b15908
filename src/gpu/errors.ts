import type { ProblemKind, SourceLocation } from '../report/report';

/** An error that knows which kind of problem it is. */
export class KernelpadError extends Error {
  override name = 'KernelpadError';
  readonly kind: ProblemKind;
  readonly file?: string;
  readonly line?: number;

  constructor(kind: ProblemKind, message: string, where?: SourceLocation) {
    super(message);
    this.kind = kind;
    this.file = where?.file;
    this.line = where?.line;
  }
}

/** A call that the API does not allow. */
export const usage = (message: string, where?: SourceLocation) => new KernelpadError('usage', message, where);

/** Work that is too large for the device, or for 32 bits. */
export class LimitError extends KernelpadError {
  override name = 'LimitError';

  constructor(message: string) {
    super('limit', message);
  }
}

/** Ends a variant that cannot run here, without failing the run. */
export class Skip extends Error {
  override name = 'Skip';
}
